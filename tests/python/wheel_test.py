"""The wheel, made from this build and installed by pip. tests/packaging/prove tries the portable one."""

import configparser
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import CLI, ROOT

BUILD = Path(CLI).parents[1]
TORCH = Path(importlib.util.find_spec("torch").origin).parent
needs_window = pytest.mark.skipif(not (BUILD / "bin/espalier").exists(), reason="the window is not built")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    command = sys.executable, "-B", ROOT / "packaging/wheel/assemble.py", BUILD, tmp_path_factory.mktemp("wheel")
    return Path(subprocess.check_output(command, text=True).strip())


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools") / "my 100% tools"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-index", "--no-deps"
    subprocess.run([*pip, wheel], check=True)
    return folder


class Installation:
    def __init__(self, environment, home):
        self.environment, self.home = environment, home
        (self.package,) = environment.glob("lib/*/site-packages/espalier_app")
        self.torch = self.package.with_name("torch")

    def add_torch(self, version=None, leave_out="nothing"):
        """Links the tests' PyTorch in, perhaps under another version or without some libraries."""
        shutil.rmtree(self.torch, ignore_errors=True)
        (self.torch / "lib").mkdir(parents=True)
        for library in (TORCH / "lib").glob("*.so*"):
            if leave_out not in library.name:
                (self.torch / "lib" / library.name).symlink_to(library)
        text = (TORCH / "version.py").read_text()
        (self.torch / "version.py").write_text(f"__version__ = '{version}'\n" if version else text)
        if not self.torch.with_name("nvidia").exists():
            self.torch.with_name("nvidia").symlink_to(TORCH.with_name("nvidia"))

    def run(self, line, program="espalier-cli", status=0, **variables):
        command = [self.environment / "bin" / program, *line.split()]
        variables = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8", **variables}
        result = subprocess.run(command, env=variables, cwd=self.home, capture_output=True, text=True)
        assert result.returncode == status, result.stdout + result.stderr
        if status != 0:
            assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr if status else result.stdout

    def segments(self):
        return json.loads(self.run("show run --json"))["segments"]


@pytest.fixture
def installed(environment, tmp_path):
    result = Installation(environment, tmp_path)
    result.add_torch()
    return result


def test_the_wheel_has_what_a_user_needs_and_no_pytorch(wheel, installed):
    names = zipfile.ZipFile(wheel).namelist()
    for ending in "recipes/ppo-cartpole.toml", "python-client.tar.gz", ".dist-info/licenses/LICENSE":
        assert any(name.endswith(ending) for name in names), ending
    assert ("espalier_app/libespalier-cuda.so" in names) == (BUILD / "bin/libespalier-cuda.so").exists()
    assert [name for name in names if "libtorch" in name or name.startswith("espalier/")] == []
    assert wheel.name.split("-")[1] in installed.run("--version")


def test_a_workspace_moves_between_the_build_and_the_wheel(installed, lab):
    lab("start", "ppo-cartpole", "--name", "run", "--until", 1024)
    lab("start", "ppo-cartpole", "--name", "straight", "--until", 2048)
    installed.run(f"--workspace {lab.workspace} resume run --until 2048")
    assert [segment["inexact"] for segment in lab.json("show", "run")["segments"]] == [None, None]
    assert lab.json("checkpoints", "run")[-1]["digest"] == lab.json("checkpoints", "straight")[-1]["digest"]


def test_another_variant_of_pytorch_is_in_the_fingerprint(installed):
    installed.run("start ppo-cartpole --name run --until 1024")
    release = installed.segments()[0]["fingerprint"]["libtorch"]
    installed.add_torch(f"{release}+cpu", leave_out="cuda")
    installed.run("resume run --until 2048")
    assert f"libtorch was {release} and is now {release}+cpu" in installed.segments()[1]["inexact"]


def test_a_wrong_or_missing_pytorch_is_named_and_listing_still_works(installed):
    installed.run("start ppo-cartpole --name run --until 1024")
    installed.add_torch("2.9.1+cu128")
    said = installed.run("resume run", status=1)
    assert f"{installed.torch} holds 2.9.1, so install Espalier in an environment of its own" in said
    shutil.rmtree(installed.torch)
    said = installed.run("resume run", status=1)
    assert "libtorch_cpu.so" in said
    assert "so install Espalier again, together with PyTorch 2." in said
    assert len(installed.segments()) == 1


def test_a_missing_library_is_named(installed):
    library = installed.package / "libespalier-torch.so"
    aside = library.rename(library.with_name("aside"))
    try:
        assert installed.run("runs", status=1) == f"{library} is missing, so install espalier-app again.\n"
    finally:
        aside.rename(library)


@needs_window
def test_a_missing_display_is_named(installed):
    assert "There is no display" in installed.run("", "espalier", status=2)
    said = installed.run("", "espalier", status=2, QT_QPA_PLATFORM="xcb")
    assert "could not connect to display" in said
    assert "so check DISPLAY" in said


@needs_window
def test_it_adds_itself_to_the_menu(installed, tmp_path):
    path = tmp_path / ".local/share/applications/espalier.desktop"
    for _ in range(2):
        assert str(path) in installed.run("--add-to-menu", "espalier")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path)
    program = str(installed.package / "espalier")
    assert entry["Desktop Entry"]["TryExec"] == program
    assert entry["Desktop Entry"]["Exec"] == '"' + program.replace("%", "%%") + '"'
    icon = tmp_path / ".local/share/icons/hicolor/scalable/apps/espalier.svg"
    assert icon.read_bytes() == (ROOT / "resources/espalier.svg").read_bytes()
    assert str(path) in installed.run("--add-to-menu", "espalier", status=2, XDG_DATA_HOME=str(path))
