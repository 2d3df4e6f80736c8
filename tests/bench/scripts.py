"""What Espalier costs a script, beside TensorBoard's writer and the bare loop. Takes the path of espalier-cli."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 5

# Each loop is timed from within, so the pauses for reporting and saving count, and starting Python does not.
LOGGING = """
import time
{setup}
values = {{f"metric{{i}}": {value} for i in range(10)}}
began = time.perf_counter()
for step in {steps}:
    {log}
{flush}
print((time.perf_counter() - began) / (step + 1) / 10 * 1e6)
"""
# An iteration trains, then spins until 1 ms is up: a shared machine varies by more than what is measured.
TRAINING = """
import time, torch
torch.set_num_threads(1)
model = torch.nn.Sequential(torch.nn.Linear(128, 128), torch.nn.ReLU(), torch.nn.Linear(128, 128))
optimizer = torch.optim.Adam(model.parameters())
batch = torch.randn(32, 128)
{setup}
for step in {steps}:
    if step == 1:
        began = time.perf_counter()
    until = time.perf_counter() + 1e-3
    loss = (model(batch) - batch).square().mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    while time.perf_counter() < until:
        pass
    {log}
print((time.perf_counter() - began) / step * 1e3)
"""
CONNECT = "import espalier; run = espalier.connect(steps={})"


def measure(folder, source, cli=None):
    script = folder / "script.py"
    script.write_text(source)
    launch = [cli, "--workspace", folder / "workspace", "start", script, "--set", f"script.python={sys.executable}"]
    command = [*launch, "--device", "cpu"] if cli else [sys.executable, script]
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return float(done.stdout.split()[-1])


def compare(folder, cli, title, ours, peer):
    rounds = [(measure(folder, ours, cli), measure(folder, peer)) for _ in range(ROUNDS)]
    ratios = [mine / theirs for mine, theirs in rounds]
    mine, theirs = map(statistics.median, zip(*rounds, strict=True))
    spread = f"{min(ratios):.3f} to {max(ratios):.3f}"
    print(f"{title}: {mine:.3f} against {theirs:.3f}; ratio {statistics.median(ratios):.3f} ({spread})", flush=True)


def main(folder, cli):
    for kind, value in [("float", "0.5 * i"), ("tensor", "__import__('torch').tensor(0.5 * i)")]:
        ours = LOGGING.format(
            setup=CONNECT.format(100_000), value=value, steps="run.steps()", log="run.log(values)", flush=""
        )
        peer = LOGGING.format(
            setup="from torch.utils.tensorboard import SummaryWriter; writer = SummaryWriter()",
            value=value,
            steps="range(2000)",
            log="for key, value in values.items(): writer.add_scalar(key, value, step)",
            flush="writer.flush()",
        )
        compare(folder, cli, f"microseconds to log a {kind}, against TensorBoard's writer", ours, peer)
    setup = CONNECT.format(10_000) + "; run.track(model=model, optimizer=optimizer)"
    ours = TRAINING.format(setup=setup, steps="run.steps()", log="run.log(loss=loss)")
    peer = TRAINING.format(setup="", steps="range(10_000)", log="")
    compare(folder, cli, "milliseconds to an iteration, against the bare loop", ours, peer)


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary), sys.argv[1])
