"""What Espalier costs an unchanged script, beside plain Python. Takes the path of espalier-cli."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3

# Each script calls tick() once in a step, which spins for a while and notes the time. With --own, the framework saves
# its own checkpoint every five steps.
COMMON = """
import argparse, json, pathlib, time, torch
parser = argparse.ArgumentParser()
parser.add_argument("--count", type=int, default=1000)
parser.add_argument("--width", type=int, default=16)
parser.add_argument("--spin", type=float, default=0.01)
parser.add_argument("--own", action="store_true")
parser.add_argument("--lora", action="store_true")
args = parser.parse_args()
times = open("times.txt", "w")
def tick():
    until = time.time() + args.spin
    while time.time() < until:
        pass
    print(time.time(), file=times, flush=True)
"""
SCRIPTS = {
    "Lightning": """
import lightning
class Net(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = torch.nn.Sequential(*(torch.nn.Linear(args.width, args.width) for _ in range(12)))
    def training_step(self, batch):
        tick()
        self.log("loss", loss := self.net(batch).square().mean())
        return loss
    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters())
own = [lightning.pytorch.callbacks.ModelCheckpoint(every_n_train_steps=5)] if args.own else []
trainer = lightning.Trainer(
    max_steps=args.count, callbacks=own, enable_checkpointing=args.own, enable_progress_bar=False
)
trainer.fit(Net(), torch.utils.data.DataLoader(torch.randn(2000, args.width), 2, shuffle=True))
""",
    "transformers": """
import transformers
class Tick(transformers.TrainerCallback):
    def on_step_begin(self, *_, **__):
        tick()
model = transformers.GPT2LMHeadModel(transformers.GPT2Config(vocab_size=64, n_embd=args.width, n_layer=1, n_head=2))
if args.lora:
    import peft
    model = transformers.GPT2LMHeadModel(transformers.GPT2Config(n_layer=6))
    pathlib.Path("base.txt").write_text(str(4 * model.num_parameters()))
    model = peft.get_peft_model(model, peft.LoraConfig(fan_in_fan_out=True))
options = transformers.TrainingArguments(
    "out", max_steps=args.count, per_device_train_batch_size=1, logging_steps=10, disable_tqdm=True,
    save_strategy="steps" if args.own else "no", save_steps=5, save_total_limit=1,
)
texts = [{"input_ids": each, "labels": each} for each in torch.randint(64, (2000, 4))]
transformers.Trainer(model, options, train_dataset=texts, callbacks=[Tick()]).train()
""",
    "Stable-Baselines3": """
from stable_baselines3 import A2C
from stable_baselines3.common.callbacks import BaseCallback, CheckpointCallback
class Tick(BaseCallback):
    def _on_step(self):
        tick()
        return True
model = A2C("MlpPolicy", "CartPole-v1", n_steps=1, policy_kwargs={"net_arch": [args.width] * 7})
model.learn(args.count, [Tick(), *([CheckpointCallback(5, "saved")] if args.own else [])])
""",
}


def measure(script, arguments, cli=None, settings=()):
    """The seconds before the first step and after the last, the lengths of the steps, and the folder's sizes."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "train.py").write_text(COMMON + script)
        changes = [f"--set={each}" for each in (f"script.python={sys.executable}", "threads=1", *settings)]
        launch = [cli, "--workspace=workspace", "start", "train.py", "--name=one", "--device=cpu", *changes, "--"]
        command = [*(launch if cli else [sys.executable, "train.py"]), *arguments]
        began = time.time()
        subprocess.run(command, cwd=folder, env={**os.environ, "OMP_NUM_THREADS": "1"}, check=True, capture_output=True)
        ended, times = time.time(), list(map(float, (folder / "times.txt").read_text().split()))
        result = {"start": times[0] - began, "end": ended - times[-1]}
        result["steps"] = [later - earlier for earlier, later in itertools.pairwise(times)]
        if (folder / "base.txt").exists():
            listing = [cli, "--workspace=workspace", "checkpoints", "one", "--json"]
            result["kept"] = len(json.loads(subprocess.check_output(listing, cwd=folder)))
            result["stored"] = sum(each.stat().st_size for each in (folder / "workspace/packs").iterdir())
            result["base"] = int((folder / "base.txt").read_text())
        return result


def report(title, pairs, compare):
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    results = sorted(compare(*pair) for pair in pairs)
    spread = f"{results[0]:.3f} to {results[-1]:.3f}"
    print(f"{title}: {ours:.3f} against {theirs:.3f}; {statistics.median(results):.3f} ({spread})", flush=True)


def saving(steps):
    """Of 20 steps after the first, four hold a save. This is what the middle one of those adds to a usual step."""
    return statistics.median(sorted(steps[1:])[-4:]) - statistics.median(steps)


def main(cli):
    for name, script in SCRIPTS.items():
        rounds = [(measure(script, [], cli), measure(script, [])) for _ in range(ROUNDS)]
        loops = [[1000 * statistics.mean(each["steps"]) for each in pair] for pair in rounds]
        report(f"{name}, milliseconds to a step, and their ratio", loops, lambda ours, theirs: ours / theirs)
        for part in ("start", "end"):
            pairs = [[each[part] for each in pair] for pair in rounds]
            report(f"{name}, seconds at the {part}, and their difference", pairs, lambda ours, theirs: ours - theirs)
        large = ["--count=22", "--width=1024", "--spin=0"]
        every = ["checkpoint.every_steps=5", "checkpoint.keep_best=0"]
        rounds = [(measure(script, large, cli, every), measure(script, [*large, "--own"])) for _ in range(ROUNDS)]
        saves = [[saving(each["steps"]) for each in pair] for pair in rounds]
        report(f"{name}, seconds that a save blocks, and their ratio", saves, lambda ours, theirs: ours / theirs)
    kept = ["checkpoint.every_steps=1", "checkpoint.keep_last=10"]
    lora = measure(SCRIPTS["transformers"], ["--lora", "--count=10"], cli, kept)
    print(f"{lora['kept']} LoRA checkpoints against one base: {lora['stored'] / lora['base']:.3f}")


main(sys.argv[1])
