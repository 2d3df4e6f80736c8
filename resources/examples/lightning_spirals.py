"""Lightning: tells three spirals apart. It has no line for Espalier, and also runs with plain Python.

espalier-cli start lightning_spirals.py --set width=128
"""

import argparse
import math

import lightning
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def spirals(count: int) -> TensorDataset:
    arm = torch.arange(count) % 3
    radius = torch.rand(count)
    angle = 2 * math.pi * (arm / 3 + 1.5 * radius) + 0.35 * torch.randn(count)
    return TensorDataset(2 * radius[:, None] * torch.stack([angle.cos(), angle.sin()], dim=1), arm)


class Classifier(lightning.LightningModule):
    def __init__(self, width: int, lr: float) -> None:
        super().__init__()
        self.lr = lr
        self.net = nn.Sequential(
            nn.Linear(2, width), nn.GELU(), nn.Dropout(0.05), nn.Linear(width, width), nn.GELU(), nn.Linear(width, 3)
        )

    def training_step(self, batch: list[torch.Tensor]) -> torch.Tensor:
        loss = nn.functional.cross_entropy(self.net(batch[0]), batch[1])
        self.log("loss", loss)
        return loss

    def validation_step(self, batch: list[torch.Tensor]) -> None:
        logits = self.net(batch[0])
        self.log("val_loss", nn.functional.cross_entropy(logits, batch[1]))
        self.log("val_accuracy", (logits.argmax(dim=1) == batch[1]).float().mean())

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), lr=self.lr)


parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float, default=3e-3, help="The learning rate.")
parser.add_argument("--width", type=int, default=64, help="Units in each hidden layer.")
parser.add_argument("--epochs", type=int, default=40, help="Passes over the points.")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

lightning.seed_everything(args.seed)
trainer = lightning.Trainer(max_epochs=args.epochs, devices=1, enable_progress_bar=False)
trainer.fit(Classifier(args.width, args.lr), DataLoader(spirals(3200), 64, shuffle=True), DataLoader(spirals(900), 900))
