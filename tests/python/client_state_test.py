"""What `track` takes, saved and restored within one process."""

import collections
import copy
import dataclasses
import random
import sys
import types

import jax
import numpy as np
import optax
import pytest
import torch
from espalier._batches import Batches
from espalier._metrics import Metrics
from espalier._tracker import Saved, Tracker
from torch.utils.data import DataLoader, Dataset


def begin(folder, saved=None, changed=(), **values):
    tracker = Tracker(folder, saved and Saved(copy.deepcopy(saved), set(changed), 1, 0))
    for name, value in values.items():
        tracker.add(name, value, sys._getframe())
    tracker.begin()
    return tracker


def capture(tracker):
    with tracker.captured() as (parts, notes):
        return {part.name: bytearray(b"".join(map(bytes, part.pieces()))) for part in parts} | {"notes": notes}


@dataclasses.dataclass
class Memory:
    frames: np.ndarray
    recent: collections.deque
    generator: np.random.Generator
    filled: int = 0


def test_objects_are_refilled_in_place(tmp_path):
    def make():
        return Memory(np.zeros((9, 2), np.uint8), collections.deque(maxlen=2), np.random.default_rng(0))

    first, second = make(), make()
    tracker = begin(tmp_path, memory=first)
    first.frames[3], first.filled = 7, 4
    first.recent.extend("abc")
    first.generator.random()
    frames = second.frames
    begin(tmp_path, capture(tracker), memory=second)
    assert (frames[3, 0], second.frames is frames, second.filled) == (7, True, 4)
    assert (list(second.recent), second.generator.random()) == (["b", "c"], first.generator.random())


@pytest.mark.parametrize(
    "value",
    [
        torch.arange(6, dtype=torch.bfloat16).reshape(2, 3).T,
        torch.tensor([1 + 2j]),
        torch.empty(0, 3),
        np.arange(6, dtype=np.uint32).reshape(2, 3, order="F"),
        np.array(["a", "bc"]),
        np.float32(0.1),
        jax.numpy.arange(3, dtype=jax.numpy.bfloat16),
        jax.random.key(3),
        optax.adam(0.1).init({"w": jax.numpy.ones(2)}),
        {"best": float("inf"), "seen": {3, 1}, 4: (None, b"x", 2**80)},
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_replaced_value_comes_back_and_saves_to_the_same_bytes(tmp_path, value):
    tracker = begin(tmp_path, model=0, value=None)
    tracker.set("value", value)
    saved = capture(tracker)
    again = begin(tmp_path, saved, model=0, value=None)
    assert repr(again.get("value")) == repr(value)
    assert capture(again) == saved


def test_the_global_generators_are_saved_unasked(tmp_path):
    def draw():
        return random.random(), np.random.randn(), torch.rand(1).item()

    draw()
    saved = capture(begin(tmp_path, count=0))
    expected = draw()
    begin(tmp_path, saved, count=0)
    assert draw() == expected


def test_gradients_that_are_being_accumulated_are_state(tmp_path):
    def make():
        model = torch.nn.Linear(2, 1)
        return {"model": model, "optimizer": torch.optim.SGD(model.parameters(), 0.1)}

    first, second = make(), make()
    tracker = begin(tmp_path, **first)
    first["model"](torch.tensor([3.0, 4.0])).backward()
    begin(tmp_path, capture(tracker), **second)
    assert second["model"].weight.grad.tolist() == [[3, 4]]


def test_an_injected_jax_rate_follows_a_new_setting(tmp_path):
    def state(rate):
        return optax.inject_hyperparams(optax.sgd)(learning_rate=rate).init(jax.numpy.ones(2))

    saved = capture(begin(tmp_path, params=jax.numpy.ones(2), state=state(0.5)))
    forked = begin(tmp_path, saved, ["lr"], params=jax.numpy.ones(2), state=state(0.25))
    assert forked.get("state").hyperparams["learning_rate"] == 0.25


def test_setting_up_after_track_does_not_overwrite_what_is_restored(tmp_path):
    saved = capture(begin(tmp_path, memory=[1, 2, 3]))
    tracker = Tracker(tmp_path, Saved(saved, set(), 1, 0))
    tracker.add("memory", [], sys._getframe())
    tracker.get("memory").append("first filling")
    tracker.begin()
    assert tracker.get("memory") == [1, 2, 3]


@dataclasses.dataclass(frozen=True)
class Frozen:
    decay: float
    count: int = 0


def test_what_follows_from_a_new_setting_wins_wherever_it_lives(tmp_path):
    def make(value):
        agent = types.SimpleNamespace(rate=value, marks=[value], table=np.full(3, value), trained=np.full(3, value))
        average = torch.nn.Module()
        average.register_buffer("decay", torch.tensor(value))
        return {"agent": agent, "average": average, "frozen": Frozen(value)}

    old, new = make(0.5), make(0.25)
    tracker = begin(tmp_path, **old)
    old["agent"].rate /= 2
    old["agent"].trained += 1
    tracker.set("frozen", Frozen(0.5, 7))
    forked = begin(tmp_path, capture(tracker), ["value"], **new)
    agent = new["agent"]
    assert (agent.rate, agent.marks, agent.table[0], agent.trained[0]) == (0.125, [0.25], 0.25, 1.5)
    assert (new["average"].decay, forked.get("frozen")) == (0.25, Frozen(0.25, 7))


@pytest.mark.parametrize("make", [jax.random.key, jax.random.PRNGKey])
def test_a_new_seed_reaches_a_jax_key(tmp_path, make):
    saved = capture(begin(tmp_path, key=make(0)))
    kept, reseeded = (begin(tmp_path, saved, changed, key=make(5)).get("key") for changed in (["lr"], ["seed"]))
    assert jax.random.uniform(make(0)) == jax.random.uniform(kept) != jax.random.uniform(reseeded)


def test_an_evaluation_puts_tracked_generators_back(tmp_path):
    generator = np.random.default_rng(0)
    with begin(tmp_path, generator=generator).modes_kept():
        drawn = generator.random()
    assert generator.random() == drawn


class Noisy(Dataset):
    def __len__(self):
        return 10

    def __getitem__(self, index):
        return index + torch.rand(())


@pytest.mark.filterwarnings("ignore:.*fork.*")
@pytest.mark.parametrize("options", [{}, {"num_workers": 1}, {"generator": torch.Generator()}], ids=str)
@pytest.mark.parametrize("taken", [0, 2, 4, 5])
def test_a_shuffled_loader_goes_on_in_mid_epoch(tmp_path, options, taken):
    first, second = (Batches(DataLoader(Noisy(), 3, shuffle=True, **options)) for _ in range(2))
    tracker = begin(tmp_path, batches=first)
    for _ in range(taken):
        next(first)
    saved = capture(tracker)
    expected = [next(first).tolist() for _ in range(6)]
    begin(tmp_path, saved, batches=second)
    assert [next(second).tolist() for _ in range(6)] == expected


def test_log_reads_no_tensor_back_from_a_device_until_the_report():
    class Remote(torch.Tensor):
        reads = 0
        is_cpu = False

        def tolist(self):
            Remote.reads += 1
            return self.as_subclass(torch.Tensor).tolist()

        item = tolist

    metrics = Metrics(lambda: None)
    loss = torch.zeros(()).as_subclass(Remote)
    for step in range(50):
        metrics.add(step, {"loss": loss.add_(1)})
    assert Remote.reads == 0
    assert list(metrics.take()["loss"][1::2]) == list(range(1, 51))
    assert Remote.reads == 1
