"""Two ranks under Espalier beside plain torchrun, and their checkpoint beside one rank's. Takes espalier-cli's path."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# The loop is timed from within, so the votes and the reports count, and starting Python does not.
SCRIPT = """
import time, torch, torch.distributed as dist
from torch import nn
{connect}
dist.init_process_group("gloo")
plain = nn.Sequential(nn.Linear({width}, {width}), nn.ReLU(), nn.Linear({width}, {width}))
model = nn.parallel.DistributedDataParallel(plain)
optimizer = torch.optim.Adam(model.parameters())
{track}
for step in {loop}:
    if step == 5:
        began = time.perf_counter()
    batch = torch.randn({batch}, {width})
    loss = (model(batch) - batch).square().mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    {log}
    took = time.perf_counter() - began if step > 5 else 0
if dist.get_rank() == 0:
    print("ms", took / (step - 4) * 1e3)
dist.destroy_process_group()
"""


def main(cli: str, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"ESPALIER_WORKSPACE": f"{name}/workspace", "OMP_NUM_THREADS": "1"}

        def output(*words: object) -> str:
            command = list(map(str, words))
            return subprocess.run(command, cwd=name, env=environment, capture_output=True, text=True, check=True).stdout

        def start(*more: object) -> str:
            settings = [f"--set=script.python={sys.executable}", "--set=checkpoint.every_steps=0"]
            return output(cli, "start", "managed.py", "--device=cpu", *settings, *more)

        for width, batch, steps in ((256, 64, 1000), (1024, 256, 150)):
            sizes = {"width": width, "batch": batch}
            (folder / "plain.py").write_text(
                SCRIPT.format(connect="", track="", loop=f"range({steps})", log="", **sizes)
            )
            connect = f"import espalier; run = espalier.connect(steps={steps})"
            track = "run.track(model=model, optimizer=optimizer)"
            (folder / "managed.py").write_text(
                SCRIPT.format(connect=connect, track=track, loop="run.steps()", log="run.log(loss=loss)", **sizes)
            )
            torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc_per_node=2", "plain.py"]
            pairs = [
                [float(text.split("ms ")[1].split()[0]) for text in (output(*torchrun), start("--nproc=2"))]
                for _ in range(rounds)
            ]
            ratios = [ours / theirs for theirs, ours in pairs]
            print(
                f"an iteration of {statistics.median(theirs for theirs, _ in pairs):.1f} ms takes "
                f"{statistics.median(ratios):.3f} times as long ({min(ratios):.3f} to {max(ratios):.3f}); target 1.03",
                flush=True,
            )
        stored = []
        for ranks in (1, 2):
            start(f"--nproc={ranks}", f"--name=of{ranks}", "--until=10")
            stored.append(json.loads(output(cli, "checkpoints", f"of{ranks}", "--json"))[-1]["bytes"])
        print(f"two ranks' checkpoint is {stored[1] / stored[0]:.4f} times one rank's {stored[0]:,} bytes; target 1.05")


if __name__ == "__main__":
    main(sys.argv[1], 3 if "--quick" in sys.argv else 7)
