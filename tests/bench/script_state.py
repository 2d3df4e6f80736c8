"""What a large state costs a script, beside a copy in memory. Takes espalier-cli's path, and --quick for 200 MB."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

MEGABYTES = 200 if "--quick" in sys.argv else 2000

# A pause is the time between two iterations. Before each, the script waits until the last checkpoint is durable.
LARGE = """
import espalier, json, resource, time, torch
run = espalier.connect(steps=8, changing=False, wait=1.0)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
length = {megabytes} * 250_000 // {arrays}
model = torch.nn.ParameterList(torch.randn(length) for _ in range({arrays})).requires_grad_(False)
adapter = torch.nn.Linear(256, 256)
run.track(model=model, adapter=adapter)
pauses, ended = [], None
run.ignore("pauses")
for step in run.steps():
    if ended is not None:
        pauses.append(time.perf_counter() - ended)
    for weight in [*adapter.parameters(), *(model if run.settings["changing"] else ())]:
        weight.data.add_(1)
    time.sleep(run.settings["wait"])
    ended = time.perf_counter()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before
read = int(open(f"/proc/{{__import__('os').getppid()}}/io").readline().split()[1])
spare, copies = [weight.clone() for weight in model], []
for _ in range(5):
    began = time.perf_counter()
    for target, weight in zip(spare, model):
        target.copy_(weight)
    copies.append(time.perf_counter() - began)
print(json.dumps({{"pauses": pauses, "peak": peak, "copy": sorted(copies)[2], "read": read}}))
"""
# GPT-2's shape, with narrow layers: the search costs by the object, not by the byte.
SEARCH = """
import espalier, json, time, torch
from torch import nn
run = espalier.connect(steps=21)
def block():
    parts = [nn.LayerNorm(8), nn.Linear(8, 8), nn.Linear(8, 8), nn.Dropout(), nn.Dropout()]
    mlp = nn.Sequential(nn.Linear(8, 8), nn.GELU(), nn.Linear(8, 8), nn.Dropout())
    return nn.Sequential(nn.Sequential(*parts), nn.LayerNorm(8), mlp)
model = nn.Sequential(*(block() for _ in range(12)), nn.LayerNorm(8), nn.Linear(8, 8))
optimizer = torch.optim.AdamW(model.parameters())
run.track(model=model, optimizer=optimizer)
seconds = {"search": [], "state": [], "peer": []}
run.ignore("seconds")
def timed(name, function):
    def wrapper(*arguments):
        began = time.perf_counter()
        result = function(*arguments)
        seconds[name].append(time.perf_counter() - began)
        return result
    return wrapper
run._tracker.watch.notes = timed("search", run._tracker.watch.notes)
run._tracker._state.capture = timed("state", run._tracker._state.capture)
for step in run.steps():
    optimizer.zero_grad()
    model(torch.randn(2, 8)).sum().backward()
    optimizer.step()
    timed("peer", torch.save)([model.state_dict(), optimizer.state_dict()], __import__("io").BytesIO())
print(json.dumps({name: sorted(each)[len(each) // 2] for name, each in seconds.items()}))
"""


def launch(folder, *words):
    command = [sys.argv[1], "--workspace", folder / "workspace", *map(str, words)]
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return json.loads(done.stdout.splitlines()[-1]) if done.stdout else None


def start(folder, source, *settings):
    (folder / "script.py").write_text(source)
    every = ["checkpoint.every_steps=1", "checkpoint.keep_last=2", "checkpoint.keep_best=0", "eval.every_steps=0"]
    chosen = [f"--set={each}" for each in [f"script.python={sys.executable}", *every, *settings]]
    return launch(folder, "start", "script.py", "--device", "cpu", *chosen)


def large(folder, changing, arrays):
    size = MEGABYTES * 1e6
    run = start(
        folder, LARGE.format(megabytes=MEGABYTES, arrays=arrays), f"changing={changing}", f"wait={MEGABYTES / 200}"
    )
    resumed = launch(folder, "resume", "script", "--set", "steps=9", "--set", "wait=0")
    first, *later = (pause / run["copy"] for pause in run["pauses"])
    kind = "all change" if changing else "are frozen"
    print(f"{MEGABYTES} MB in {arrays} tensors that {kind}; a copy takes {run['copy'] * 1e3:.0f} ms")
    print(
        f"  a save blocks for {statistics.median(later):.2f} copies ({min(later):.2f} to {max(later):.2f}); target 1.3"
    )
    print(f"  the first save blocks for {first:.2f} copies; target 1.3")
    print(f"  in eight saves, Espalier reads {run['read'] / size:.2f} times the state from files")
    print(f"  a resume peaks at {resumed['peak'] / size:.2f} times the state; target 1.3", flush=True)


# GPT-2 with AdamW has about 600 tensors.
for case in [(False, 40), (True, 40), (True, 600)]:
    with tempfile.TemporaryDirectory() as temporary:
        large(Path(temporary), *case)
with tempfile.TemporaryDirectory() as temporary:
    taken = {name: each * 1e3 for name, each in start(Path(temporary), SEARCH).items()}
    print(f"GPT-2's shape, with AdamW; torch.save of its small tensors takes {taken['peer']:.1f} ms")
    print(f"  listing and pickling the state: {taken['state']:.1f} ms, {taken['state'] / taken['peer']:.2f} of that")
    print(f"  the search: {taken['search']:.1f} ms, {taken['search'] / taken['peer']:.2f} of that; target 5 ms")
