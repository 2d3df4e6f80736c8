"""A Lightning script with no line for Espalier. Each word of --use turns on one of Lightning's features."""

import argparse
import hashlib
import random
from pathlib import Path

import lightning
import torch
import torchmetrics
from lightning.pytorch import callbacks, loggers
from torch import nn
from torch.utils.data import DataLoader, Dataset, IterableDataset

parser = argparse.ArgumentParser()
parser.add_argument("--use", default="")
parser.add_argument("--batch-size", type=int, default=8, help="Samples in a batch.")
parser.add_argument("--epochs", type=int, default=4)
parser.add_argument("--seed", type=int, default=7)
args = parser.parse_args()
use = args.use.split(",")
count = 0


class Noisy(Dataset):
    def __init__(self, count):
        self.points = torch.randn(count, 6)
        self.random = random.Random(2) if "own" in use else random
        self.drift = torch.zeros(6)

    def __len__(self):
        return len(self.points)

    def __getitem__(self, index):
        point = self.points[index]
        if "drift" in use:
            self.drift += 0.01
        return point + self.drift + 0.05 * torch.randn(6) * self.random.random(), int(point[:2].prod() > 0)


class Stream(IterableDataset):
    def __iter__(self):
        for _ in range(100):
            point = torch.randn(6)
            yield point, int(point[:2].prod() > 0)


class Data(lightning.LightningDataModule):
    def setup(self, stage):
        self.train, self.held_out = Noisy(100), Noisy(24)

    def train_dataloader(self):
        if "stream" in use:
            return DataLoader(Stream(), args.batch_size)
        own = torch.Generator().manual_seed(3) if "generator" in use else None
        loader = DataLoader(
            self.train, args.batch_size, shuffle=True, num_workers=2 * ("workers" in use), generator=own
        )
        return [loader, DataLoader(self.held_out, 5, shuffle=True)] if "loaders" in use else loader

    def val_dataloader(self):
        return DataLoader(self.held_out, 12)


class Net(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(6, 16), nn.BatchNorm1d(16), nn.ReLU(), nn.Dropout(0.2))
        self.head = nn.Linear(16, 2)
        self.accuracy = torchmetrics.Accuracy("multiclass", num_classes=2)
        self.seen = []
        self.automatic_optimization = "manual" not in use

    def forward(self, points):
        return self.head(self.body(points))

    def training_step(self, batch, _index):
        global count
        count += 1
        points, labels = (torch.cat(each) for each in zip(*batch, strict=True)) if "loaders" in use else batch
        logits = self(points)
        loss = nn.functional.cross_entropy(logits, labels) * (1 + count % 3)
        self.accuracy(logits, labels)
        self.seen.append(loss.detach())
        self.log("loss", loss, on_step=True, on_epoch=True, prog_bar=True)
        self.log("accuracy", self.accuracy, on_step=False, on_epoch=True)
        self.log("rate", self.trainer.optimizers[0].param_groups[0]["lr"])
        if "manual" in use:
            self.manual_backward(loss)
            for optimizer in self.optimizers():
                optimizer.step()
                optimizer.zero_grad()
        return loss

    def on_train_epoch_end(self):
        self.body[3].p = float(torch.stack(self.seen).mean()) / 4
        self.seen.clear()

    def validation_step(self, batch, _index):
        self.log("val_loss", nn.functional.cross_entropy(self(batch[0]), batch[1]))

    def configure_optimizers(self):
        if "manual" in use:
            return torch.optim.Adam(self.body.parameters(), 0.01), torch.optim.SGD(self.head.parameters(), 0.1, 0.9)
        optimizer = torch.optim.AdamW([each for each in self.parameters() if each.requires_grad], lr=0.01)
        schedulers = torch.optim.lr_scheduler
        if "cycle" in use:
            cycle = schedulers.OneCycleLR(optimizer, 0.05, total_steps=self.trainer.estimated_stepping_batches)
            return [optimizer], [{"scheduler": cycle, "interval": "step"}]
        if "plateau" in use:
            plateau = schedulers.ReduceLROnPlateau(optimizer, patience=0, threshold=0.2)
            return [optimizer], [{"scheduler": plateau, "monitor": "loss_epoch"}]
        return [optimizer], [schedulers.StepLR(optimizer, 1, 0.5)]


class Thaw(callbacks.BaseFinetuning):
    def freeze_before_training(self, module):
        self.freeze(module.body)

    def finetune_function(self, module, epoch, optimizer):
        if epoch == 1:
            self.unfreeze_and_add_param_group(module.body, optimizer)


def main():
    lightning.seed_everything(args.seed, workers=True)
    model = Net()
    offered = {
        "best": lambda: callbacks.ModelCheckpoint("checkpoints", monitor="val_loss", save_last=True),
        "early": lambda: callbacks.EarlyStopping("val_loss", patience=2, min_delta=1),
        "monitor": callbacks.LearningRateMonitor,
        "swa": lambda: callbacks.StochasticWeightAveraging(0.01, swa_epoch_start=2, annealing_epochs=1),
        "ema": callbacks.EMAWeightAveraging,
        "thaw": Thaw,
        "prune": lambda: callbacks.ModelPruning("l1_unstructured", amount=0.1, use_lottery_ticket_hypothesis=False),
        "growing": lambda: callbacks.GradientAccumulationScheduler({0: 1, 2: 3}),
    }
    trainer = lightning.Trainer(
        max_epochs=args.epochs,
        max_steps=30 if "steps" in use else -1,
        accumulate_grad_batches=2 if "accumulate" in use else 1,
        precision="bf16-mixed" if "bf16" in use else 32,
        gradient_clip_val=None if "manual" in use else 1.0,
        val_check_interval=4 if "often" in use else 1.0,
        reload_dataloaders_every_n_epochs=int("reload" in use),
        callbacks=[make() for name, make in offered.items() if name in use],
        logger=loggers.CSVLogger("logs") if "csv" in use else True,
        log_every_n_steps=5,
    )
    trainer.fit(model, Data())
    weights = b"".join(each.numpy().tobytes() for each in model.state_dict().values())
    Path("weights.txt").write_text(hashlib.sha256(weights).hexdigest())


if __name__ == "__main__":
    main()
