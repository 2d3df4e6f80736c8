#!/usr/bin/env python3
"""Prints docs/settings.md, from what `espalier-cli settings` says of each trainer.

packaging/settings_page.py build/bin/espalier-cli >docs/settings.md
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

Listing = list[dict[str, Any]]

HEAD = """\
<!-- Generated: packaging/settings_page.py build/bin/espalier-cli >docs/settings.md -->

# Settings

These are the trainers' defaults. A [recipe](recipes.md) changes some, and `espalier-cli settings RECIPE` prints the
result. The trainer `script` is [your own script](scripts.md#settings), which adds the settings that it declares.
*Changes* says when a setting may change: anytime, at a fork or a resume, or only in a new run.
"""
# What depends on the machine is left blank, and each trainer's list of metrics is left out.
LOCAL = {"script.path", "script.python", "script.folder"}
METRICS = {"checkpoint.best_metric", "stop.metric"}


def listings(program: str) -> dict[str, Listing]:
    with tempfile.TemporaryDirectory() as folder:

        def ask(*words: str | Path) -> Listing:
            command = [program, "--workspace", folder, *words, "--json"]
            answer: Listing = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            return answer

        sources = {}
        for trainer in sorted({recipe["trainer"] for recipe in ask("recipes")}):
            sources[trainer] = Path(folder, f"{trainer}.toml")
            sources[trainer].write_text(f'trainer = "{trainer}"\n')
        sources["script"] = Path(folder, "train.py")
        sources["script"].write_text("import espalier\nespalier.connect()\n")
        return {trainer: ask("settings", path) for trainer, path in sources.items()}


def shown(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "empty" if value == "" else f"`{value if isinstance(value, str) else json.dumps(value)}`"


def defaults(values: dict[str, str]) -> str:
    """The most common one, and then the exceptions."""
    users = defaultdict(list)
    for trainer, value in values.items():
        users[value].append(trainer)
    common, *others = sorted(users, key=lambda value: -len(users[value]))
    return "; ".join([common, *(f"{value} for {', '.join(users[value])}" for value in others)])


def page(trainers: dict[str, Listing]) -> str:
    rows: dict[tuple[str, str, str, str], dict[str, str]] = defaultdict(dict)
    for trainer, settings in trainers.items():
        for setting in settings:
            key = setting["key"]
            accepts = "a metric's key" if key in METRICS else setting["accepts"]
            value = "" if key in LOCAL else setting["value"]
            rows[key, accepts, setting["changes"], setting["help"]][trainer] = shown(value)

    # In the order of their declarations, because one's meaning may refer to the one before.
    keys = [row[0] for row in rows]
    groups = defaultdict(list)
    for (key, accepts, changes, meaning), values in sorted(rows.items(), key=lambda row: keys.index(row[0][0])):
        missing = [trainer for trainer in trainers if trainer not in values]
        users = ", ".join(values) if len(missing) > 2 else f"all but {', '.join(missing)}" if missing else "all"
        cells = [f"`{key}`", users, defaults(values), accepts, changes, re.sub(r"([*<])", r"\\\1", meaning)]
        group = key.partition(".")[0] if "." in key else ""
        groups[group].append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n")

    text = HEAD
    for group, lines in sorted(groups.items()):
        text += f"\n## {group or 'General'}\n\n| key | trainers | default | accepts | changes | meaning |\n"
        text += "| --- " * 6 + "|\n" + "".join(lines)
    return text


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(page(listings(sys.argv[1])), end="")
