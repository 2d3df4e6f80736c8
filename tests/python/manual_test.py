"""The manual's commands run, its links lead somewhere, and its settings page is current.

Each page's `sh` blocks run in order, in a folder and a workspace of their own. If a page syncs, or uses the run
`base` without starting it, the workspace holds a finished ppo-cartpole of that name.
"""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from conftest import CLI, ROOT, Lab
from PIL import Image

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# A block that matches one of these is not run. Its commands and options must still be in --help.
CANNOT_RUN = {
    r"^(sudo|tar|pip|uv|packaging/|tests/|translations/|\.ci/)": "installs, builds, tests or changes the source",
    r"--device slurm": "needs a cluster",
    r"--device cuda": "needs GPUs, which gpu_commands_test emulates",
    r"minigrid": "needs a package that the tests do not install",
    r"ssh://": "needs another machine, which ssh_test has",
    r"--nproc": "stands for the reader's own script, and ranks_test has one",
    r"queue (move|now)": "needs a busy machine, which shared_queue_test has",
    r"^espalier(?! plot)( |$)": "opens the window",
    r"--your-own-flag": "stands for the reader's own script",
    r"\[--": "a synopsis",
    r"devices --check": "a benchmark, which devices_test runs",
}

# Options that are added to a matching command, to cut its training short.
SHORTER = {
    r"start (?!.*--(name|until))": "--until 1",
    r"start .*--seeds 8": "--until 1",
    r"start dreamer.*--name": "--until 1",
    r"fork .*--load": "--until 1",
    r"fork base@100k .*--vary": "--until 102k",
    r"sweep ": "--set steps=40960 --set ppo.epochs=1",
}

MAZE = """
import gymnasium
from gymnasium.envs.classic_control import CartPoleEnv
gymnasium.register("Maze-v0", lambda size: CartPoleEnv(), max_episode_steps=20)
"""
NET = """
import torch
Net = lambda: torch.nn.Linear(1, 1)
train_one_batch = lambda: 1.0
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def runnable(page):
    return [block for block in blocks(page, "sh") if not any(re.search(p, block, re.M) for p in CANNOT_RUN)]


def shortened(script):
    for command, options in SHORTER.items():
        script = re.sub(rf"(espalier-cli (?={command})\w+ \S+)", rf"\1 {options}", script)
    return script


@pytest.fixture(scope="module")
def with_base(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("base"))
    lab("start", "ppo-cartpole", "--name", "base")
    return lab.workspace


def provide(lab, page, script, request):
    """What the page takes for granted."""
    (lab.folder / "build").symlink_to(Path(CLI).parents[1])
    (lab.folder / "resources").symlink_to(ROOT / "resources")
    lab.write("my_module.py", MAZE)
    if "train.py" in script:
        lab.write("train.py", NET + next(iter(blocks(page, "python")), ""))
    for name, text in zip(dict.fromkeys(re.findall(r"\S+\.toml", script)), blocks(page, "toml"), strict=False):
        lab.write(name, text)
    if "shoes" in script:
        if not Path("/usr/share/datasets/fashion-mnist").exists():
            pytest.skip("Debian's dataset-fashion-mnist is not installed")
        lab("start", "fashion-cnn", "--name", "clothes", "--until", 1)
        for number in range(20):
            folder = lab.folder / "shoes" / ["boots", "sandals"][number % 2]
            folder.mkdir(parents=True, exist_ok=True)
            Image.new("L", (28, 28), number).save(folder / f"{number}.png")
    elif re.search(r"\b(base|sync)\b", script) and "--name base" not in script:
        shutil.copytree(request.getfixturevalue("with_base"), lab.workspace)
    if "my-run" in script and "--name my-run" not in script:
        lab("start", "ppo-cartpole", "--name", "my-run", "--until", 1)


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
def test_the_commands_run(lab, page, request):
    script = shortened("".join(runnable(page)))
    provide(lab, page, script, request)
    environment = {**lab.environment, "PATH": f"{Path(CLI).parent}:{lab.environment['PATH']}"}
    command = ["bash", "-eux", "-o", "pipefail", "-c", script]
    result = subprocess.run(command, cwd=lab.folder, env=environment, input="", capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]


@cache
def help_of(*command):
    return subprocess.run([CLI, *command, "--help"], capture_output=True, text=True, check=True).stdout


def test_every_command_and_option_exists():
    found = []
    for page in PAGES:
        for command, rest in re.findall(r"espalier-cli ([a-z]+)(?![\w/])([^`#|&\n]*)", page.read_text()):
            assert f"\n  {command} " in help_of(), f"{page.name}: {command}"
            for option in re.findall(r"--[a-z-]+", rest.partition(" -- ")[0]):
                assert re.search(rf"  {option}\s", help_of(command) + help_of()), f"{page.name}: {command} {option}"
                found.append(option)
    assert "--until" in found


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}) |" not in PAGES[0].read_text()] == []


def test_the_settings_page_is_current(lab):
    command = [sys.executable, ROOT / "packaging/settings_page.py", CLI]
    generated = subprocess.run(command, env=lab.environment, capture_output=True, text=True, check=True).stdout
    assert (ROOT / "docs/settings.md").read_text() == generated, "Run the command in the page's first line."
