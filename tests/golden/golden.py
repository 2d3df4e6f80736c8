"""The bits of a short run of each recipe and of a script, as digests.json records them.

python tests/golden/golden.py build/bin/espalier-cli [CASE...] records new cases, and this processor. It
changes a digest only when numericsVersion has changed. tests/python/golden_test.py compares.
"""

import hashlib
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy
from safetensors.numpy import load_file

ROOT = Path(__file__).resolve().parents[2]
RECORD = Path(__file__).with_name("digests.json")
sys.path.insert(0, str(ROOT / "tests/gpu/proof"))

from short_runs import SETTINGS, assignments, write_data  # noqa: E402

# Each library chooses its code by the processor unless it is told which to take.
PINNED = {"ATEN_CPU_CAPABILITY": "avx2", "MKL_CBWR": "COMPATIBLE", "ONEDNN_MAX_CPU_ISA": "AVX2"}


@dataclass(frozen=True)
class Case:
    recipe: str
    changes: dict[str, object] = field(default_factory=dict)
    emulated: bool = False  # It guards the order of the sums in the CUDA kernels. A real GPU has other bits.

    # What goes through MKL or oneDNN can depend on the processor even so: on its approximate square roots, and on
    # the sizes of its caches. PPO's fused paths use neither once the first weights are drawn.
    portable: bool = False

    @property
    def is_script(self) -> bool:
        return self.recipe.endswith(".py")


def _cases() -> dict[str, Case]:
    cases = {}
    for recipe, settings in SETTINGS.items():
        for path in ("fused", "libtorch"):
            portable = path == "fused" and recipe.startswith("ppo") and recipe not in ("ppo-memory", "ppo-breakout")
            cases[f"{recipe}/{path}"] = Case(recipe, {**settings, "compute.path": path}, portable=portable)
    cases["table-mlp/sgd"] = Case("table-mlp", {**SETTINGS["table-mlp"], "optimizer.kind": "sgd"})
    cases["ppo-memory/gru"] = Case("ppo-memory", {**SETTINGS["ppo-memory"], "model.memory": "gru"})
    for recipe in ("ppo-pendulum", "dreamer-pendulum", "table-mlp"):
        cases[f"{recipe}/shards"] = Case(recipe, {**SETTINGS[recipe], "compute.shards": 4, "threads": 2})
    cases["spirals.py"] = Case(str(ROOT / "resources/examples/spirals.py"), {"steps": 60})
    for recipe in ("ppo-pendulum", "ppo-drone"):
        cases[f"{recipe}/gpu"] = Case(
            recipe, {**SETTINGS[recipe], "compute.path": "fused"}, emulated=True, portable=True
        )
    return cases


CASES = _cases()


def processor() -> str:
    fields = dict(re.findall(r"^(vendor_id|cpu family|model)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
    return f"{fields['vendor_id']} {fields['cpu family']}.{fields['model']}"


def math_library() -> str:
    """The C library's sin and exp are part of the bits."""
    return " ".join(platform.libc_ver())


def measure(program: str, case: Case) -> dict[str, Any]:
    """The digest, which for a script is that of its weights, and a sketch of the weights for a bound."""
    with tempfile.TemporaryDirectory() as folder:
        write_data(Path(folder))
        environment = {**os.environ, **PINNED, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}

        def ask(*words: str, launcher: tuple[str, ...] = ()) -> str:
            command = [*launcher, program, "--workspace", "workspace", *words]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
            assert done.returncode == 0, done.stderr
            return done.stdout

        start = ["start", case.recipe, "--name=run", *assignments(case.changes)]
        if case.emulated:
            ask(*start, "--device=cuda:0", launcher=(str(ROOT / "tests/gpu/emulate"),))
        else:
            ask(*start, "--device=cpu")
        ask("export", "run", "--format=safetensors", "--out=weights")
        weights = [array for _, array in sorted(load_file(Path(folder) / "weights").items()) if array.dtype.kind == "f"]
        flat = numpy.concatenate([array.ravel() for array in weights]).astype(numpy.float64)
        digest = json.loads(ask("checkpoints", "run", "--json"))[-1]["digest"]
        return {
            "digest": hashlib.sha256(flat.tobytes()).hexdigest() if case.is_script else digest,
            "sketch": [float(f"{flat @ numpy.cos(wave * numpy.arange(flat.size)):.7g}") for wave in range(4)],
            "numerics": json.loads(ask("show", "run", "--json"))["segments"][-1]["fingerprint"].get("numerics"),
        }


def recorded_digest(record: dict[str, Any], name: str) -> str | None:
    """None where the bits may differ from all that are recorded."""
    digests: dict[str, str] = record["cases"][name]["digests"]
    if record["libc"] != math_library():
        return None
    return digests.get("any" if CASES[name].portable else processor())


def main(program: str, names: list[str]) -> None:
    record = json.loads(RECORD.read_text())
    numerics = measure(program, CASES["ppo-cartpole/fused"])["numerics"]
    if numerics != record["numerics"]:
        record, names = {"numerics": numerics, "libc": math_library(), "cases": {}}, []
    if record["libc"] != math_library():
        sys.exit(f"The digests are recorded with {record['libc']}, and this system has {math_library()}.")
    for name in names or CASES:
        found = measure(program, CASES[name])
        entry = record["cases"].setdefault(name, {"sketch": found["sketch"], "digests": {}})
        if recorded_digest(record, name) not in (None, found["digest"]):
            sys.exit(f"{name} has other bits than it had, but numericsVersion is the same. Nothing is recorded.")
        entry["digests"]["any" if CASES[name].portable else processor()] = found["digest"]
    lines = [f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(record["cases"].items())]
    head = json.dumps({"numerics": record["numerics"], "libc": record["libc"]})[:-1]
    RECORD.write_text(head + ', "cases": {\n' + ",\n".join(lines) + "\n}}\n")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), sys.argv[2:])
