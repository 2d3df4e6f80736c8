"""Tests and times a GPU, and writes report.md, report.json and log.txt. The exit status is 1 if a check failed."""

import argparse
import functools
import importlib.metadata
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import checks
import timings
from report import Report, Result
from rig import CLI, EMULATED, HERE, Failed, Rig, Skipped, environment
from short_runs import SETTINGS

Steps = dict[str, Callable[[Rig], str | float]]


def describe_machine(device: str) -> dict[str, str]:
    """Exits if there is nothing to test."""

    def output(*command: str, messages: bool = False) -> str:
        done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=False, timeout=90)
        return (done.stdout + (done.stderr if messages else "")).strip()

    torch = importlib.metadata.version("torch")
    if not torch.startswith("2.11."):
        sys.exit(f"The kit needs PyTorch 2.11 for CUDA 13, and {sys.executable} has {torch}. PYTHON names another.")
    listed = output(CLI, "devices", "--json")
    devices = {each["name"]: each for each in (json.loads(listed) if listed.startswith("[") else [])}
    if device == "cpu" or device not in devices or devices[device]["unusable"]:
        sys.exit(f"There is no GPU '{device}' that Espalier can use.\n{output(CLI, 'devices', messages=True)}")
    machine = {
        "GPU": devices[device]["model"] + (" (emulated: no speed below says anything of a GPU)" if EMULATED else ""),
        "processor": f"{devices['cpu']['model']}, {devices['cpu']['slots']} cores",
        "system": platform.platform(),
        "Espalier": f"{output(CLI, '--version')} {(HERE / 'commit.txt').read_text()}".strip(),
        "PyTorch": torch,
    }
    if shutil.which("nvidia-smi") and not EMULATED:
        machine["driver"] = output("nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader").split("\n")[0]
    return machine


def correctness(quick: bool) -> Steps:
    """The slowest come first, because they run side by side."""
    steps: Steps = {}
    for tool in () if quick else ("racecheck", "memcheck", "synccheck"):
        steps[f"compute-sanitizer: {tool}"] = functools.partial(checks.sanitizer, tool)
    steps["many runs in one launch"] = checks.many_runs
    if not quick:
        steps["a PyTorch script"] = checks.script
    for name in ("ppo-cartpole", "ppo-cartpole-wide", "dqn-cartpole") if quick else SETTINGS:
        steps[name] = functools.partial(checks.recipe, name)
    if not quick:
        for name in ("ppo-memory", "dreamer-breakout", "table-mlp"):
            steps[f"{name} in shards"] = functools.partial(checks.shards, name)
        for name in ("ppo-pendulum", "fashion-cnn", "dreamer-breakout"):
            steps[f"{name} in bf16"] = functools.partial(checks.recipe, name, precision="bf16")
        steps |= {"a sweep": checks.sweep, "out of memory": checks.out_of_memory, "a trace": checks.trace}
        for configuration in ["backend:cudaMallocAsync", *([] if EMULATED else ["expandable_segments:True"])]:
            steps[f"allocator {configuration}"] = functools.partial(checks.allocator, configuration)
    return steps


def speeds(quick: bool) -> Steps:
    steps: Steps = {}
    for workload in timings.WORKLOADS[: 3 if quick else None]:
        for path in workload.paths[: 1 if quick else None]:
            steps[workload.step_name(path)] = functools.partial(timings.ours, workload, path)
        if workload.environments and not (quick and workload.runs > 1):
            steps[workload.step_name("JAX")] = functools.partial(timings.peer, workload)
    return steps


def attempt(name: str, step: Callable[[Rig], str | float], device: str, deadline: float, report: Report) -> None:
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="espalier-proof-", ignore_cleanup_errors=True) as folder:
        rig = Rig(Path(folder), f"--device={device}", deadline)
        outcome, speed = "passed", None
        try:
            if deadline - start < 8:
                raise Skipped("No time was left for it.")
            found = step(rig)
            detail, speed = (found, None) if isinstance(found, str) else (f"{found:,.0f} steps/s", found)
        except (Failed, Skipped) as error:
            outcome, detail = type(error).__name__.lower(), str(error)
        except Exception:
            outcome, detail = "failed", traceback.format_exc(limit=-2)
    report.add(Result(name, outcome, detail.strip(), time.monotonic() - start, speed), rig.log)


def main() -> int:
    parser = argparse.ArgumentParser(prog="prove", description=__doc__)
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="where the report goes")
    parser.add_argument("--quick", action="store_true", help="the main checks and timings, within 2 minutes")
    parser.add_argument("--device", default="cuda:0", help="the GPU, as espalier-cli devices names it")
    parser.add_argument("--only", default="", metavar="REGEX", help="the steps whose names match, with all the time")
    options = parser.parse_args()
    try:
        wanted = re.compile(options.only)
    except re.error as error:
        parser.error(f"--only is no regular expression: {error}")
    start = time.monotonic()
    limit = 3600 if EMULATED else 112 if options.quick else 470
    workers = min(max(len(os.sched_getaffinity(0)) // 2, 2), 8)
    self_test: Steps = {"devices --check": checks.self_test}

    # Each stage has to end by its share of the time, so that one that hangs leaves the others theirs.
    stages: list[tuple[Steps, int, float]] = [
        # In the quick proof it runs beside the other checks, which spoils only timings that are taken again.
        ({} if options.quick else self_test, 1, 0.2),
        ({**(self_test if options.quick else {}), **correctness(options.quick)}, workers, 0.55),
        (speeds(options.quick), 1, 1),
    ]
    if not any(wanted.search(name) for steps, _, _ in stages for name in steps):
        parser.error("--only matches none of: " + "; ".join(name for steps, _, _ in stages for name in steps))
    machine = describe_machine(options.device)
    try:
        report = Report(options.out, machine)
    except OSError as error:
        parser.error(f"the report cannot be written: {error}")
    for steps, at_once, share in stages:
        deadline = start + limit * (1 if options.only else share)
        with ThreadPoolExecutor(at_once) as pool:
            for name in filter(wanted.search, steps):
                pool.submit(attempt, name, steps[name], options.device, deadline, report)
    print(f"{report.summary()}, in {time.monotonic() - start:.0f} s. The report is {options.out / 'report.md'}.")
    return int(any(result.outcome == "failed" for result in report.results))


if __name__ == "__main__":
    sys.exit(main())
