"""An ordinary script for torchrun, with a loader, dropout and batch norm. `use` lists the test's variations."""

import hashlib
import os
import signal
import time
from datetime import timedelta
from pathlib import Path

import espalier
import torch
import torch.distributed as dist
from torch import nn
from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

run = espalier.connect(steps=24, lr=0.01, width=48, use="", fault="")
settings, use = run.settings, run.settings["use"].split()
dist.init_process_group("gloo", timeout=timedelta(seconds=3 if "impatient" in use else 600))
torch.manual_seed(5)
features = torch.randn(120, 8)
data = TensorDataset(features, features.sum(1, keepdim=True).sin(), torch.arange(120))
loader = DataLoader(data, batch_size=4, sampler=DistributedSampler(data, seed=3))
width = settings["width"]
norm = nn.Identity() if "fsdp" in use else nn.BatchNorm1d(width)
plain = nn.Sequential(
    nn.Linear(8, width), norm, nn.Tanh(), nn.Dropout(0.1), nn.Linear(width, width), nn.Linear(width, 1)
)
torch.manual_seed(100 + run.rank)
if "fsdp" in use:
    from torch.distributed.device_mesh import init_device_mesh
    from torch.distributed.fsdp import fully_shard
    from torch.distributed.tensor import Shard

    mesh = init_device_mesh("cpu", (run.world_size,))
    fully_shard(plain[4], mesh=mesh, shard_placement_fn=lambda each: Shard(each.ndim - 1))
    model = fully_shard(plain, mesh=mesh)
else:
    model = nn.parallel.DistributedDataParallel(
        plain, bucket_cap_mb=25 if "hook" in use else 0.004, static_graph="static" in use
    )
if "hook" in use:
    from torch.distributed.algorithms.ddp_comm_hooks.powerSGD_hook import PowerSGDState, powerSGD_hook

    model.register_comm_hook(PowerSGDState(None, start_powerSGD_iter=2), powerSGD_hook)
    if "tracked" in use:
        run.track(hook=model._comm_hooks[0][1])
if "zero" in use:
    from torch.distributed.optim import ZeroRedundancyOptimizer

    optimizer = ZeroRedundancyOptimizer(model.parameters(), torch.optim.Adam, lr=settings["lr"])
else:
    optimizer = torch.optim.Adam(model.parameters(), lr=settings["lr"])
run.track(model=model, optimizer=optimizer)
batches = run.batches(loader)


@run.evaluation
def evaluate():
    model.eval()
    with torch.no_grad():
        return {"error": (model(features) - data.tensors[1]).square().mean()}


def misbehave(step):
    if step == 9 and run.rank == 1:
        if settings["fault"] == "raise":
            raise ValueError("a bad batch")
        if settings["fault"] in ("kill", "freeze"):
            os.kill(os.getpid(), signal.SIGKILL if settings["fault"] == "kill" else signal.SIGSTOP)
        if settings["fault"] == "hang":
            time.sleep(1000)


for step in run.steps():
    inputs, targets, numbers = next(batches)
    misbehave(step)
    time.sleep(float(os.environ.get("PAUSE", "0")))
    if "trace" in use:
        with Path(f"seen-{run.rank}.txt").open("a") as file:
            print(*numbers.tolist(), file=file)
    loss = (model(inputs) - targets).square().mean()
    updates = "accumulate" not in use or step % 4 == 3
    if "accumulate" in use:
        model.set_requires_gradient_sync(updates)
    loss.backward()
    if updates:
        optimizer.step()
        optimizer.zero_grad()
    run.log(loss=loss, rank=run.rank)
    if step == 6 and run.rank == run.world_size - 1:
        run.checkpoint()

whole = {name: each.full_tensor() if "fsdp" in use else each for name, each in plain.state_dict().items()}
if run.rank == 0:
    torch.save(whole, "whole.pt")
    Path("weights.txt").write_text(
        hashlib.sha256(b"".join(each.numpy().tobytes() for each in whole.values())).hexdigest()
    )
dist.barrier()
dist.destroy_process_group()
# A thread of gloo that lets go of a tensor while Python shuts down aborts the process.
time.sleep(0.2)
