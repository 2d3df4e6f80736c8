#!/usr/bin/env python3
"""Prints the engine's texts as C++ that lupdate can read, or with --json as a list.

The engine has no Qt to mark them with, so they are found by where they stand and by how they look.
A text too many costs a translator a moment; tests/app/desktop/habits_test.cpp notices one too few.
"""

import json
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOKEN = re.compile(
    r"""//[^\n]*|\#include[^\n]*|R"(\w*)\(.*?\)\1"|'(?:\\.|[^'\\\n]){1,4}'|((?:"(?:\\.|[^"\\\n])*"\s*)+)""", re.S
)
SQL = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|BEGIN|COMMIT|ROLLBACK|ATTACH|DETACH|CREATE|WHERE|FROM|AND)\b|\b\w\.\w+, "
)
WORDS = re.compile(r"[A-Z][a-z-]+|.*[A-Za-z].* .*|.* .*[A-Za-z].*", re.S)
STATES = ["queued", "running", "stopped", "finished", "interrupted", "failed"]
PHASES = [
    "environment",
    "inference",
    "environment and inference",
    "update",
    "training",
    "evaluation",
    "metrics",
    "saving",
]


def texts() -> list[str]:
    found = set(STATES + PHASES)
    for path in (ROOT / "engine").rglob("*.cpp"):
        source = path.read_text()
        for token in TOKEN.finditer(source):
            if token[2] is not None and not re.search(r"\\[^n\"\\]", token[2]):
                text = "".join(json.loads(part) for part in re.findall(r'"(?:\\.|[^"\\])*"', token[2]))
                if source.endswith("say(", 0, token.start()) or (WORDS.fullmatch(text) and not SQL.search(text)):
                    found.add(text)
    found.update(tomllib.loads(path.read_text())["description"] for path in ROOT.glob("resources/recipes/*.toml"))
    return sorted(found)


if "--json" in sys.argv:
    print(json.dumps(texts()))
else:
    print(*(f'QT_TRANSLATE_NOOP("Engine", {json.dumps(text, ensure_ascii=False)});' for text in texts()), sep="\n")
