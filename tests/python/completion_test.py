"""Tab, pressed in a real interactive Bash."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import CLI, ROOT, Lab

ODD = """odd "$(touch hit)" it's `x`! a=b \\ é"""
# Enter does not run the line. It prints the words that the program would have been given.
RC = f"""
. {ROOT}/packaging/linux/completion.bash
words() {{ python3 -c 'import json, sys; print(json.dumps(sys.argv[2:]))' "$@"; }}
bind '"\\C-t": "\\C-awords \\C-j"'
"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("completion"))
    for name in "base", ODD:
        lab("start", "ppo-cartpole", "--name", name, "--until", 1024)
    lab("--workspace", "other place", "start", "ppo-cartpole", "--name", "elsewhere", "--until", 1)
    lab.write("train.py", "open('hit', 'w')")
    environment = {**lab.environment, "HOME": str(lab.folder), "LC_ALL": "C.UTF-8", "INPUTRC": os.devnull}
    environment["PATH"] = f"{Path(CLI).parent}:{environment['PATH']}"

    def press(line):
        command = ["bash", "--rcfile", lab.write("rc", RC), "-i"]
        options = {"cwd": lab.folder, "env": environment, "capture_output": True, "start_new_session": True}
        result = subprocess.run(command, input=f"{line}\t\x14".encode(), timeout=120, **options)
        assert not (lab.folder / "hit").exists()
        return json.loads(result.stdout.splitlines()[-1])[-1]

    return press


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("checkp", "checkpoints"),
        ("fork base --un", "--until"),
        ("queue mo", "move"),
        ("queue now ba", "base"),
        ("start ppo-ca", "ppo-cartpole"),
        ("start --name base tr", "train.py"),
        ("start ppo-cartpole --set ppo.cl", "ppo.clip="),
        ("start train.py --set ste", "ste"),
        ("set base stop.pat", "stop.patience="),
        ("fork --trust ba", "base"),
        ("fork base --name ba", "ba"),
        ("fork base@b", "base@best"),
        ("eval base@1", "base@1024"),
        ("export base --format on", "onnx"),
        ("resume base --device cp", "cpu"),
        ("resume base --device s", "slurm"),
        ("--workspace other\\ place show el", "elsewhere"),
        ("--workspace ~/other\\ place show el", "elsewhere"),
        ("show od", ODD),
        ("show 'od", ODD),
        ('show "od', ODD),
    ],
)
def test_the_command_line(tab, line, word):
    assert tab(f"espalier-cli {line}") == word


@pytest.mark.skipif(not Path(CLI).with_name("espalier").exists(), reason="the window is not built")
def test_the_window(tab):
    assert tab("espalier --the") == "--theme"
    assert tab("espalier --resume ba") == "base"
