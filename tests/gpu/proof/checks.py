"""What has to hold on a GPU. Each check returns a few words on what it saw, or raises Failed or Skipped."""

import contextlib
import os
import shutil
import time

from rig import CLI, EMULATED, HERE, Failed, Rig, Skipped, require
from short_runs import SETTINGS, assignments, write_data

_SMALL = assignments(SETTINGS["ppo-cartpole"])

_SWEEP = """
recipe = "ppo-cartpole"
method = "pbt"
runs = 4
every_steps = 320

[space]
"optimizer.lr" = { min = 1e-4, max = 1e-2, log = true }
"""


def self_test(rig: Rig) -> str:
    """It prints each finding as it is known, so those before a crash or the deadline are kept."""
    with rig.running(CLI, "devices", "--check", rig.device) as check, contextlib.suppress(Failed):
        rig.wait(lambda: check.child.poll() is not None)
    require(check.status == 0, f"{check.out}It ended with {check.status}, or ran out of time. {check.err[-400:]}")
    return check.out


def _survives(rig: Rig, start: list[object], stretch: int) -> str:
    """Kills a run at any moment. It and a fork of it then have to end as a run does that was never stopped."""
    watching = {f"{name}.every_steps": stretch // 2 for name in ("metrics", "checkpoint")}
    words = [*start, rig.device, *assignments({**watching, "eval.every_steps": stretch, "steps": "1e9"})]
    with rig.running(CLI, "start", *words, "--name=killed") as training:
        rig.wait(lambda: len(rig.json("checkpoints", "killed")) > 1, beside=training)
    steps = [checkpoint["step"] for checkpoint in rig.json("checkpoints", "killed")]
    until = f"--until={steps[-1] + stretch}"
    rig.cli("fork", f"killed@{steps[-2]}", "--name=fork", until)
    require("on cuda:" in rig.cli("resume", "killed", until), "It did not resume on the GPU.")
    rig.cli("start", *words, "--name=straight", until)
    rig.require_same("killed", "straight")
    rig.require_same("fork", "straight")
    path = rig.json("show", "killed")["segments"][-1]["fingerprint"]["path"]
    return f"killed after step {steps[-1]:,}; the resume and a fork are exact, on the path '{path}'"


def recipe(name: str, rig: Rig, precision: str = "fp32") -> str:
    write_data(rig.folder)
    settings = {**SETTINGS[name], "compute.precision": precision}
    return _survives(rig, [name, *assignments(settings)], int(str(settings["steps"])))


def shards(name: str, rig: Rig) -> str:
    """Stops a run on up to four GPUs of one model. On one of them, it has to end as a run does that never left it."""
    write_data(rig.folder)
    listed = rig.json("devices")
    model = next(each["model"] for each in listed if rig.device.endswith(each["name"]))
    gpus = [each["name"].removeprefix("cuda:") for each in listed if each["model"] == model][:4]
    words = ["start", name, *assignments({**SETTINGS[name], "compute.shards": 4})]
    rig.cli(*words, "--name=spread", f"--device=cuda:{','.join(gpus)}", "--until=256")
    require("not exact" not in rig.cli("resume", "spread", rig.device), "The resume on one GPU is not exact.")
    rig.cli(*words, "--name=straight", rig.device)
    rig.require_same("spread", "straight")
    return f"four shards that began on {len(gpus)} of the GPUs end on one with the same bits"


def script(rig: Rig) -> str:
    return _survives(rig, [HERE / "spirals.py"], 40)


def many_runs(rig: Rig) -> str:
    seeds = 6 if EMULATED else 128
    words = ["start", "ppo-cartpole", rig.device, *(_SMALL if EMULATED else ["--set=steps=100k"])]
    start = time.monotonic()
    rig.cli(*words, "--name=many", f"--seeds={seeds}")
    seconds = time.monotonic() - start
    for seed in (1, seeds):
        rig.cli(*words, f"--name=alone-{seed}", f"--set=seed={seed}")
        rig.require_same(f"many-s{seed}", f"alone-{seed}")
    return f"the first and the last of {seeds} runs end as they do alone; the whole command took {seconds:.1f} s"


def sweep(rig: Rig) -> str:
    (rig.folder / "sweep.toml").write_text(_SWEEP)
    rig.cli("sweep", "sweep.toml", "--name=search", rig.device, *_SMALL)
    runs = rig.json("runs")
    require(rig.json("verify", runs[-1]["name"])["identical"], "A replay of a member differs from its record.")
    return f"a population made {len(runs)} runs, and a replay of one is identical"


def out_of_memory(rig: Rig) -> str:
    huge = {"env.count": 65_536, "ppo.rollout_steps": 512, "model.hidden": "4096,4096", "steps": "1e9"}
    foreseen = rig.call(CLI, "start", "ppo-cartpole", rig.device, *assignments(huge), statuses=(1, 2)).err
    require("Out of memory" in foreseen and "env.count" in foreseen, f"It does not say what to shrink: {foreseen}")
    # The estimate lets this one begin, and LibTorch's allocator then refuses it.
    total = next(each["total_bytes"] for each in rig.json("devices") if rig.device.endswith(each["name"]))
    limit = f"per_process_memory_fraction:{2e8 / total:.5f}"
    wide = assignments({"env.count": 16_384})
    met = rig.call(CLI, "start", "ppo-cartpole-wide", rig.device, *wide, statuses=(1,), PYTORCH_CUDA_ALLOC_CONF=limit)
    require("Out of memory" in met.err and "CUDA out of memory" in met.err, f"It fails otherwise: {met.err}")
    return "a run that cannot fit and one that runs out each say what to shrink"


def allocator(configuration: str, rig: Rig) -> str:
    words = ["start", "ppo-cartpole", rig.device, *_SMALL, "--set=compute.path=graphs"]
    rig.cli(*words, "--name=usual")
    rig.call(CLI, *words, "--name=other", PYTORCH_CUDA_ALLOC_CONF=configuration)
    rig.require_same("other", "usual")
    return "graphs give the same bits"


def trace(rig: Rig) -> str:
    if EMULATED:
        raise Skipped("The emulator has no profiler.")
    rig.cli("start", "ppo-cartpole", "--name=run", rig.device, "--set=steps=20480", "--set=profile.iterations=3")
    traces = list((rig.folder / "workspace/traces").rglob("*.json"))
    require(any("PpoCohort" in each.read_text() for each in traces), "No trace shows the fused kernel.")
    require("system/gpu_memory" in rig.call(CLI, "metrics", "run").out, "The GPU's load is not recorded.")
    return "the trace shows the fused kernel, and the load is recorded"


def sanitizer(tool: str, rig: Rig) -> str:
    folders = os.pathsep.join([os.environ["PATH"], os.getenv("CUDA_HOME", "/usr/local/cuda") + "/bin"])
    program = shutil.which("compute-sanitizer", path=folders)
    if program is None or EMULATED:
        raise Skipped("It needs a real GPU." if EMULATED else "compute-sanitizer is not installed.")
    write_data(rig.folder)
    options = [
        f"--tool={tool}",
        "--kernel-name=kns=espalier",
        "--report-api-errors=no",
        "--launch-timeout=120",
        "--error-exitcode=9",
    ]
    # The first use of the fused path launches most kernels, and the other recipes launch the rest.
    others = ["selfplay-connect4", "dqn-cartpole", "table-mlp", "dreamer-pendulum"]
    for name in ["ppo-drone", *(others if tool == "memcheck" else [])]:
        start = [CLI, "start", name, rig.device, *assignments(SETTINGS[name]), "--until=96"]
        # Without LibTorch's cache, each tensor is an allocation whose end the tool knows. Graphs need the cache.
        apart = {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"}
        path = [] if name == "ppo-drone" else ["--set=compute.path=eager"]
        done = rig.call(program, *options, *start, *path, statuses=tuple(range(-64, 256)), **apart)
        if "Device not supported" in done.out:
            raise Skipped("compute-sanitizer does not support this device here.")
        require(done.status == 0 and "slower path" not in done.err, f"{name}: {done.out[:1500]}{done.err[-500:]}")
    return "no finding"
