"""The set-up scripts, with stand-ins for the system's commands. tests/packaging/prove tries real systems."""

import functools
import hashlib
import http.server
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import threading
import tomllib
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT

ROOMY = {"df": "echo; echo disk 0 0 99000000"}
DEBIAN_12 = "ID=debian\nVERSION_ID=12\n"


@pytest.fixture
def setup(tmp_path):
    """Calls a function of setup.sh in a checkout and a home of its own."""

    def call(line, commands=None, release=DEBIAN_12, **variables):
        (tmp_path / "bin").mkdir(exist_ok=True)
        for name, body in (ROOMY | (commands or {})).items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / "bin" / name).chmod(0o700)
        (tmp_path / "os-release").write_text(release)
        environment = {
            "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
            "HOME": str(tmp_path),
            "ESPALIER_OS_RELEASE": str(tmp_path / "os-release"),
            **variables,
        }
        script = f'set -euo pipefail; . "$0"; root=$HOME build=$HOME/build; {line}'
        command = "bash", "-c", script, ROOT / "packaging/setup.sh"
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    return call


@pytest.fixture
def server(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def refusal(result):
    assert result.returncode == 1, result.stderr
    return result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("release", "installed", "user", "sudo", "way"),
    [
        (DEBIAN_12, True, 1000, False, "system"),
        (DEBIAN_12, False, 0, False, "system"),
        (DEBIAN_12, False, 1000, True, "system"),
        (DEBIAN_12, False, 1000, False, "portable"),
        ("ID=debian\nVERSION_ID=13\n", True, 0, True, "portable"),
        ('ID="rocky"\nVERSION_ID="8.10"\n', False, 0, True, "portable"),
        ("", False, 1000, False, "portable"),
    ],
)
def test_the_system_builds_only_where_its_packages_can_be_had(setup, release, installed, user, sudo, way):
    commands = {
        "dpkg-query": 'for name; do echo "installed $name"; done' if installed else "exit 1",
        "id": f"echo {user}",
        "sudo": f"exit {int(not sudo)}",
    }
    assert setup("chosen_way", commands, release).stdout == f"{way}\n"


def test_a_portable_build_stays_portable_unless_the_user_chooses(setup, tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "build/options.txt").write_text("-DESPALIER_NVCC=NOTFOUND -DESPALIER_TOOLCHAIN_DIR=/cache/toolchain\n")
    assert setup("chosen_way", {"id": "echo 0"}).stdout == "portable\n"
    assert setup("chosen_way", ESPALIER_TOOLCHAIN="system").stdout == "system\n"
    assert setup("chosen_way", release="ID=arch", ESPALIER_OWN_PACKAGES="1").stdout == "system\n"
    assert "must be system or portable" in refusal(setup("install_for_window", ESPALIER_TOOLCHAIN="conda"))


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ({"getconf": "echo glibc 2.17"}, "glibc 2.28 or later, and this is Linux x86_64 with glibc 2.17"),
        ({"getconf": "exit 1"}, "with no glibc"),
        ({"uname": "echo Linux aarch64"}, "this is Linux aarch64"),
        ({"df": "echo; echo disk 9000000 8500000 500000"}, "which has 500 MB free"),
        ({"cat": "echo MemTotal: 64000000 kB; echo max; echo 1073741824"}, "2 GB of memory, and 1048 MB can be had"),
    ],
)
def test_a_machine_that_cannot_build_is_refused_before_any_download(setup, tmp_path, commands, words):
    result = setup("install_for_window", {"curl": "touch fetched; exit 1"} | commands, "ID=ubuntu", ESPALIER_CUDA="OFF")
    assert words in refusal(result)
    assert len(result.stderr.splitlines()) == 1
    assert not (tmp_path / "fetched").exists()


def test_only_missing_packages_are_installed_and_through_sudo(setup):
    commands = {
        "id": "echo 1000",
        "dpkg-query": "echo installed here; echo config-files removed",
        "sudo": 'echo sudo "$@" >&2',
    }
    said = setup("need_packages 'to test' here removed absent", commands).stderr
    assert "Installing Debian packages to test: removed absent\nThat needs root" in said
    assert "--no-install-recommends removed absent\n" in said
    assert setup("need_packages 'to test' here", commands).stderr == ""


def test_the_toolchain_takes_over_when_apt_fails_and_a_dead_network_is_named(setup):
    commands = {"id": "echo 0", "dpkg-query": "exit 1", "apt-get": "exit 100", "curl": "echo no route; exit 7"}
    result = setup("install_for_window", commands, ESPALIER_CUDA="OFF")
    assert "a toolchain from conda-forge takes their place" in result.stderr
    assert re.search(r"could not be downloaded from http\S+ \(no route\), so check the network", refusal(result))


def test_a_download_is_kept_only_with_its_hash_and_is_made_once(setup, server, tmp_path):
    folder, address = server
    (folder / "right").write_bytes(b"right")
    (folder / "wrong").write_bytes(b"wrong")
    digest = hashlib.sha256(b"right").hexdigest()
    kept = tmp_path / ".cache/espalier/downloads" / digest
    assert "not the file that the lock" in refusal(setup(f"download Test <<<'a {digest} 5 {address}/wrong'"))
    assert not kept.exists()
    line = f"download Test <<<'a {digest} 5 {address}/absent {address}/wrong {address}/right'"
    assert setup(line).returncode == 0
    assert kept.read_bytes() == b"right"
    again = setup(line, {"curl": "exit 1"})
    assert (again.returncode, again.stderr) == (0, "")


def test_a_package_is_unpacked_and_given_its_real_prefix(setup, tmp_path):
    placeholder = "/opt/" + "placehold_" * 25
    binary = f"\1{placeholder}/a:{placeholder}/b\0after".encode()
    paths = [
        {"_path": "lib/binary", "file_mode": "binary", "prefix_placeholder": placeholder},
        {"_path": "bin/text", "file_mode": "text", "prefix_placeholder": placeholder},
    ]
    files = {"lib/binary": binary, "bin/text": f"#!{placeholder}/sh\n".encode(), "information": b""}
    with tarfile.open(tmp_path / "package", "w:bz2") as archive:
        for name, content in (files | {"info/paths.json": json.dumps({"paths": paths}).encode()}).items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
    prefix = tmp_path / "prefix"
    prefix.mkdir()
    assert setup("unpack_package name $PWD/package address.tar.bz2 prefix").returncode == 0
    subprocess.run([sys.executable, "-B", ROOT / "packaging/setup/relocate.py", prefix], check=True)
    assert (prefix / "information").exists()
    assert (prefix / "bin/text").read_text() == f"#!{prefix}/sh\n"
    assert os.access(prefix / "bin/text", os.X_OK)
    expected = f"\1{prefix}/a:{prefix}/b".encode().ljust(len(binary) - 5, b"\0") + b"after"
    assert (prefix / "lib/binary").read_bytes() == expected


def test_python_packages_are_pinned_and_an_interrupted_one_is_installed_again(setup, tmp_path):
    wheel = tmp_path / "some_thing-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("some_thing.py", "")
        archive.writestr("some_thing-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: some-thing\nVersion: 1.0\n")
        archive.writestr("some_thing-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("some_thing-1.0.dist-info/RECORD", "")
    (tmp_path / "toolchain/bin").mkdir(parents=True)
    (tmp_path / "toolchain/bin/python3").symlink_to(Path(sys.executable).resolve())

    def install(digest):
        (tmp_path / "python.lock").write_text(f"mine 9 some-thing==1.0 --hash=sha256:{digest}\nother 9 absent==1\n")
        line = "locks=$HOME way=portable toolchain=$HOME/toolchain; need_python mine"
        return setup(line, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path))

    assert "pip could not install some-thing==1.0" in refusal(install("0" * 64))
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    assert install(digest).returncode == 0
    (module,) = (tmp_path / ".deps/venv").glob("lib/*/site-packages/some_thing.py")
    assert install(digest).stderr == ""
    module.unlink()
    (tmp_path / ".deps/venv/.installing").write_text("some-thing==1.0\n")
    assert install(digest).returncode == 0
    assert module.exists()


def test_progress_tells_how_long_is_left(setup):
    steps = "begin_progress Work; SECONDS=60; show_progress 1 4; show_progress 2 4; SECONDS=120; show_progress 3 4"
    said = setup(f"unset SECONDS; SECONDS=0; {steps}").stderr
    assert said == "Work: 25%, about 3 minutes left\nWork: 75%, about 50 seconds left\n"


def test_every_download_is_pinned_and_the_wheel_depends_on_the_pinned_pytorch():
    pinned = {
        "toolchain": r"\S+ [0-9a-f]{64} \d+ https://conda\.anaconda\.org/conda-forge/\S+",
        "sources": r"\S+ [0-9a-f]{64} \d+( https?://\w+\.debian\.org/\S+)+",
        "python": r"\w+ \d+ (?!espalier==)\S+==\S+( --hash=sha256:[0-9a-f]{64})+",
    }
    for name, pattern in pinned.items():
        lines = (ROOT / f"packaging/locks/{name}.lock").read_text().splitlines()
        assert [line for line in lines if not re.fullmatch(f"#.*|{pattern}", line)] == []
    (dependency,) = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f" {dependency} " in (ROOT / "packaging/locks/python.lock").read_text()


@pytest.mark.parametrize(
    ("wish", "toolkit", "driver", "wheels"),
    [
        ("ON", None, True, True),
        ("ON", "11.8", True, True),
        ("ON", "13.0", True, False),
        ("ON", None, False, False),
        ("OFF", None, True, False),
        ("wheels", "13.0", False, True),
    ],
)
def test_nvcc_comes_from_wheels_where_a_driver_has_no_toolkit(setup, tmp_path, wish, toolkit, driver, wheels):
    if not driver and not wheels and Path("/proc/driver/nvidia").exists():
        pytest.skip("this machine has a driver")
    commands = {"nvcc": f"echo 'release {toolkit},'"} | ({"nvidia-smi": ""} if driver else {})
    line = "PATH=$HOME/bin; wants_cuda_wheels && echo yes || echo no"
    assert setup(line, commands, CUDA_HOME=str(tmp_path), ESPALIER_CUDA=wish).stdout == ("yes\n" if wheels else "no\n")
