"""What `cmake --install` makes, after a move. tests/packaging/prove tries the real packages."""

import configparser
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CLI, ROOT

BUILD = Path(CLI).parents[1]
needs_window = pytest.mark.skipif(not (BUILD / "bin/espalier").exists(), reason="the window is not built")
needs_cuda = pytest.mark.skipif(not (BUILD / "bin/libespalier-cuda.so").exists(), reason="the build is CPU-only")


def output(*command, cwd=None, **variables):
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **variables}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(prefix, component, mode="COPY"):
    output("cmake", "--install", BUILD, "--prefix", prefix, "--component", component, CMAKE_INSTALL_MODE=mode)


def assert_self_contained(binary, prefix, **variables):
    """Each library comes from the prefix, or is the system's own."""
    libraries = dict(re.findall(r"(\S+) => (.*?)(?: \(0x.*)?$", output("ldd", binary, **variables), re.M))
    assert "libc10.so" in libraries
    for name, path in libraries.items():
        ours = re.match("lib(torch|c10|gomp|cu|nv|nccl)", name) and not re.match("libcu(ps|rl)", name)
        assert path.startswith(f"{prefix}/" if ours else (f"{prefix}/", "/lib", "/usr/lib")), (
            f"{binary.name}: {name} => {path}"
        )


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    first = tmp_path_factory.mktemp("prefix")
    install(first, "programs")
    install(first, "libtorch", "ABS_SYMLINK")
    return first.rename(first.with_name("moved here"))


def test_the_programs_find_their_own_libtorch(prefix, tmp_path):
    (tmp_path / "libc10.so").write_text("another LibTorch")
    for program in (prefix / "bin").iterdir():
        assert program.resolve().parent == prefix / "lib/espalier"
        assert "torch" not in output("ldd", program).replace(str(prefix), "")
    module = prefix / "lib/espalier/libespalier-torch.so"
    assert_self_contained(module, prefix, LD_LIBRARY_PATH=str(tmp_path))
    assert re.findall(r"PATH +(.*)", output("objdump", "-p", module)) in (
        ["$ORIGIN/torch"],
        ["$ORIGIN/runtime:$ORIGIN/torch"],
    )
    assert not list(prefix.rglob("*torch_cuda*"))


def test_no_program_loads_a_library_from_the_working_folder(prefix, tmp_path):
    (tmp_path / "libstdc++.so.6").write_text("a stranger")
    for program in CLI, prefix / "bin/espalier-cli":
        assert output(program, "--version", cwd=tmp_path)


def test_it_trains_from_an_installed_recipe(prefix, tmp_path):
    cli = prefix / "bin/espalier-cli", "--workspace", tmp_path
    recipes = prefix / "share/espalier/recipes"
    built_in = {recipe["name"] for recipe in json.loads(output(*cli, "recipes", "--json"))}
    assert {path.stem for path in recipes.iterdir()} == built_in
    output(*cli, "start", recipes / "ppo-cartpole.toml", "--until", "1024")
    assert [run["step"] for run in json.loads(output(*cli, "runs", "--json"))] == [1024]


def test_listing_needs_no_libtorch_and_training_says_that_it_does(tmp_path):
    workspace = "--workspace", tmp_path / "workspace"
    output(CLI, *workspace, "start", "ppo-cartpole", "--name", "run", "--until", "1024")
    alone = shutil.copy(CLI, tmp_path)
    for words in "runs", "show run", "metrics run", "checkpoints run", "recipes":
        assert output(alone, *workspace, *words.split()) == output(CLI, *workspace, *words.split()) != ""
    output(alone, *workspace, "pin", "run")
    refused = subprocess.run([alone, *workspace, "resume", "run"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert "libespalier-torch.so" in refused.stderr


def test_the_client_imports_and_installs(prefix, tmp_path):
    pip = sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-cache-dir"
    output(*pip, "--target", tmp_path, prefix / "share/espalier/python-client.tar.gz")
    for folder in tmp_path, prefix / "lib/python3/dist-packages":
        program = "import espalier; print(espalier.connect(lr=0.5).settings['lr'])"
        assert "0.5" in output(sys.executable, "-B", "-c", program, PYTHONPATH=str(folder))


@needs_window
def test_the_desktop_files_name_what_is_installed(prefix):
    (metainfo,) = (prefix / "share/metainfo").iterdir()
    entry = configparser.ConfigParser()
    assert entry.read(prefix / "share/applications" / ElementTree.parse(metainfo).findtext("launchable"))
    assert "espalier" in output(prefix / "bin" / entry["Desktop Entry"]["Exec"], "--version")
    ElementTree.parse(prefix / f"share/icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg")
    assert (prefix / "share/bash-completion/completions/espalier").read_text().startswith("# shellcheck")
    compiled = {path.stem for path in (prefix / "lib/espalier/translations").glob("*.qm")}
    assert compiled >= {path.stem for path in (ROOT / "translations").glob("*.ts")}


@needs_cuda
def test_the_cuda_part_has_all_that_it_links(tmp_path):
    install(tmp_path, "cuda-module")
    install(tmp_path, "libtorch", "ABS_SYMLINK")
    install(tmp_path, "cuda-libraries", "ABS_SYMLINK")
    assert_self_contained(tmp_path / "lib/espalier/libespalier-cuda.so", tmp_path)
    # These are loaded by name, on first use.
    for pattern in "libcudnn_cnn.*", "libnvrtc-builtins.*", "libcaffe2_nvrtc.so", "libtorch_cuda_linalg.so":
        assert list((tmp_path / "lib/espalier/torch").glob(pattern))
