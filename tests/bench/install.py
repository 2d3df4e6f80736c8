"""How soon the wheel gives a first curve, a window and a listing. docs/performance.md explains the figures.

install.py WHEEL
"""

import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 9


def wait_until(condition):
    while not condition():
        time.sleep(0.01)


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def show(name, times, target=""):
    print(f"{name:58} {statistics.median(times):7.3f} s ({min(times):.3f} to {max(times):.3f})  {target}")
    return statistics.median(times)


def open_window(programs):
    """The window counts as usable once it has answered a key with the form for a new run."""
    window = subprocess.Popen([programs / "espalier"])
    wait_until(
        lambda: output("xdotool", "search", "--onlyvisible", "--name", "Espalier$", "windowfocus", "getwindowname")
    )
    output("xdotool", "key", "ctrl+n")
    wait_until(lambda: output("xdotool", "search", "--onlyvisible", "--name", "^Start"))
    return window


def close(window):
    window.terminate()
    window.wait()


def main(wheel, folder):
    os.environ |= {"HOME": str(folder), "ESPALIER_WORKSPACE": str(folder / "workspace")}
    programs = folder / "tool/bin"
    cli = programs / "espalier-cli"

    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "venv", folder / "tool"], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "--no-index", "--no-deps", wheel], check=True)
    (packages,) = folder.glob("tool/lib/*/site-packages")
    for name in "torch", "nvidia":
        (packages / name).symlink_to(Path(importlib.util.find_spec("torch").origin).parents[1] / name)
    window = open_window(programs)
    output("xdotool", "search", "--onlyvisible", "--name", "^Start", "windowfocus", "--sync", "key", "Return")
    wait_until(lambda: json.loads(output(cli, "runs", "--json")))
    name = json.loads(output(cli, "runs", "--json"))[0]["name"]
    wait_until(lambda: output(cli, "metrics", name).count("episode/return") >= 2)
    show("from pip install to a curve of two points", [time.perf_counter() - began], "target 60 s")
    close(window)

    opening, importing = [], []
    for _ in range(ROUNDS):
        importing.append(seconds(lambda: output(sys.executable, "-c", "import torch")))
        began = time.perf_counter()
        window = open_window(programs)
        opening.append(time.perf_counter() - began)
        close(window)
    ratio = show("until the window answers a key", opening, "target 1 s") / show("peer: import torch", importing)
    print(f"ratio {ratio:.2f}")

    listing = [seconds(lambda: output(cli, "runs")) for _ in range(5 * ROUNDS)]
    idle = [seconds(lambda: output(programs / "python", "-c", "")) for _ in range(5 * ROUNDS)]
    ratio = show("espalier-cli runs", listing, "target 0.050 s") / show("peer: a Python that does nothing", idle)
    print(f"ratio {ratio:.2f}")


if __name__ == "__main__":
    display = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"], stdout=subprocess.PIPE
    )
    os.environ["DISPLAY"] = f":{int(display.stdout.readline())}"
    try:
        with tempfile.TemporaryDirectory() as temporary:
            main(sys.argv[1], Path(temporary))
    finally:
        close(display)
