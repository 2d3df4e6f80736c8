"""PyTorch's state, under the real espalier-cli."""

import math

import pytest
import safetensors.numpy
from conftest import ROOT

SCHEDULED = """
import espalier, torch
run = espalier.connect(steps=40, lr=0.1, decay=0.01, width=3)
model = torch.nn.Linear(run.settings["width"], 1)
lr, steps, kinds = run.settings["lr"], run.settings["steps"], torch.optim.lr_scheduler
makers = {
    "cosine": lambda optimizer: kinds.CosineAnnealingLR(optimizer, steps),
    "warm": lambda optimizer: kinds.LambdaLR(optimizer, lambda step: step / 100),
    "halving": lambda optimizer: kinds.StepLR(optimizer, 15, 0.5),
    "chain": lambda optimizer: kinds.SequentialLR(
        optimizer, [kinds.LinearLR(optimizer, 0.1, total_iters=5), kinds.ExponentialLR(optimizer, 0.9)], [5]),
    "plateau": lambda optimizer: kinds.ReduceLROnPlateau(optimizer, factor=0.5, patience=7),
}
optimizers = {name: torch.optim.AdamW(model.parameters(), lr, weight_decay=run.settings["decay"]) for name in makers}
schedulers = {name: make(optimizers[name]) for name, make in makers.items()}
run.track(model=model, optimizers=optimizers, schedulers=schedulers)
for step in run.steps():
    model.zero_grad()
    model(torch.randn(4, run.settings["width"])).square().mean().backward()
    for name, optimizer in optimizers.items():
        run.log({name: optimizer.param_groups[0]["lr"], "decay": optimizer.param_groups[0]["weight_decay"]})
        optimizer.step()
        schedulers[name].step(*([1.0] if name == "plateau" else []))
    if step == 45:
        model.weight.data[0] = float("nan")
"""


def test_the_supervised_example_resumes_in_mid_epoch_and_exports_by_name(lab):
    lab.same_when_interrupted(ROOT / "resources/examples/spirals.py", "--set", "steps=1500", at=[333])
    assert lab.curve("whole", "eval/accuracy")[1500] > 0.9
    lab("export", "parts", "--format", "safetensors", "--out", "model.safetensors")
    weights = safetensors.numpy.load_file(lab.folder / "model.safetensors")
    assert {name: value.shape for name, value in weights.items() if "weight" in name} == {
        "0.weight": (64, 2),
        "3.weight": (64, 64),
        "5.weight": (3, 64),
    }


def test_new_settings_win_over_saved_state_and_schedules_go_on(lab):
    lab("start", lab.write("s.py", SCHEDULED), "--set", "checkpoint.keep_last=99")
    lab("fork", "s@20", "--name", "lower", "--set", "lr=0.02", "--set", "decay=0.5")
    for name in ["cosine", "warm", "halving", "chain", "plateau"]:
        before = lab.curve("s", name)
        assert before[20] < 0.06
        assert lab.curve("lower", name) == pytest.approx({s: lr / 5 if s > 20 else lr for s, lr in before.items()})
    assert lab.curve("lower", "decay")[21] == 0.5

    # A cosine that has reached 0 comes back on the longer course, and a NaN is never saved.
    assert "model/weight holds a NaN" in lab("resume", "s", "--set", "steps=80", status=1)
    assert lab.curve("s", "cosine")[41] == pytest.approx(0.05 * (1 + math.cos(math.pi / 2)))
    assert lab.steps("s")[-1] == 44
    assert "does not fit the checkpoint" in lab("fork", "s@20", "--set", "width=4", status=1)
