"""PyTorch, supervised: tells three spirals apart, with dropout, a shuffled loader and a cosine schedule.

espalier-cli start spirals.py
"""

import math

import espalier
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

run = espalier.connect(
    steps=4000, lr=3e-3, width=64, dropout=0.05, batch_size=64, checkpoint={"best_metric": "eval/accuracy"}
)
settings = run.settings


def spirals(count: int, seed: int) -> tuple[torch.Tensor, torch.Tensor]:
    generator = torch.Generator().manual_seed(seed)
    arm = torch.arange(count) % 3
    radius = torch.rand(count, generator=generator)
    angle = 2 * math.pi * (arm / 3 + 1.5 * radius) + 0.35 * torch.randn(count, generator=generator)
    return 2 * radius[:, None] * torch.stack([angle.cos(), angle.sin()], dim=1), arm


loader = DataLoader(TensorDataset(*spirals(3000, seed=0)), batch_size=settings["batch_size"], shuffle=True)
test_points, test_arms = (tensor.to(run.device) for tensor in spirals(900, seed=1))
grid = torch.cartesian_prod(*[torch.linspace(-2, 2, 96)] * 2).to(run.device)

width = settings["width"]
model = nn.Sequential(
    nn.Linear(2, width),
    nn.GELU(),
    nn.Dropout(settings["dropout"]),
    nn.Linear(width, width),
    nn.GELU(),
    nn.Linear(width, 3),
).to(run.device)
optimizer = torch.optim.AdamW(model.parameters(), lr=settings["lr"])
scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, T_max=settings["steps"])

run.track(model=model, optimizer=optimizer, scheduler=scheduler)
batches = run.batches(loader)


@run.evaluation
@torch.no_grad()
def evaluate() -> dict[str, torch.Tensor]:
    model.eval()
    run.log_image("decision", model(grid).softmax(dim=1).reshape(96, 96, 3))
    logits = model(test_points)
    return {
        "loss": nn.functional.cross_entropy(logits, test_arms),
        "accuracy": (logits.argmax(dim=1) == test_arms).float().mean(),
    }


for _ in run.steps():
    points, arms = (tensor.to(run.device) for tensor in next(batches))
    loss = nn.functional.cross_entropy(model(points), arms)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    run.log({"loss": loss, "optimizer/lr": scheduler.get_last_lr()[0]})
    scheduler.step()
