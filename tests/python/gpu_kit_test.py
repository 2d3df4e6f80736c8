"""The kit that proves a real GPU, on an emulated one. With ESPALIER_LONG it runs all of its steps."""

import json
import os
import subprocess
import sys

import pytest
from conftest import HAS_CUDA, ROOT

pytestmark = pytest.mark.skipif(not HAS_CUDA, reason="This build has no CUDA module.")
LONG = "ESPALIER_LONG" in os.environ


@pytest.fixture
def kit(tmp_path):
    subprocess.run([ROOT / "tests/gpu/pack", tmp_path / "a kit"], check=True)
    return tmp_path / "a kit"


def prove(kit, *words, **variables):
    command = [ROOT / "tests/gpu/emulate", kit / "prove", "--out", kit / "report", *words]
    environment = {**os.environ, "PYTHON": sys.executable, **variables}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (kit / "report/report.json").exists(), done.stderr
    return done.returncode, {
        each["name"]: each for each in json.loads((kit / "report/report.json").read_text())["results"]
    }


def test_it_passes_and_says_that_the_gpu_was_emulated(kit):
    assert sum(path.stat().st_size for path in kit.rglob("*")) < 60e6
    some = "^(dqn-cartpole|a sweep|out of memory|allocator.*|.*memcheck|speed: 128 (small runs|x 4 environments), .*)$"
    status, results = prove(kit, *([] if LONG else ["--only", some]))
    assert status == 0, results
    assert results["dqn-cartpole"]["outcome"] == "passed"
    assert results["compute-sanitizer: memcheck"]["outcome"] == "skipped"
    page = (kit / "report/report.md").read_text()
    assert "emulated" in page
    assert "| 128 small runs | fused |" in page
    assert "| 128 small runs | JAX |" in page


def test_shards_end_on_one_gpu_as_they_would_on_four(kit):
    status, results = prove(kit, "--only", "in shards", ESPALIER_FAKE_GPUS=";".join(["NVIDIA A100/8.0/40960"] * 4))
    assert status == 0, results
    assert [each["detail"].count("on 4 of the GPUs") for each in results.values()] == [1, 1, 1]


def test_one_failure_does_not_hide_the_rest(kit):
    status, results = prove(kit, "--only", "a sweep|allocator", ESPALIER_FAKE_FAULTS="skip-kernel=PpoCohort")
    assert status == 1
    assert "'fused' failed its test" in results["a sweep"]["detail"]
    assert sorted(each["outcome"] for each in results.values()) == ["failed", "passed"]


@pytest.mark.skipif(not LONG, reason="It compiles for a minute or two.")
def test_it_rebuilds_its_module(kit):
    (kit / "bin/libespalier-cuda.so").unlink()
    subprocess.run([kit / "rebuild"], env={**os.environ, "PYTHON": sys.executable, "ARCH": "sm_90"}, check=True)
    assert prove(kit, "--only", "devices --check")[0] == 0
