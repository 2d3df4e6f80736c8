"""Parts of training scripts, from which the tests compose whole ones."""

import textwrap
from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """`setup` precedes the loop. `before` and `after` surround the optimizer's step, and may change `x` and `scale`.

    `loses` names the variable that a resume cannot restore. A script has one part of each `slot` at most.
    """

    setup: str = ""
    before: str = ""
    after: str = ""
    loses: str = ""
    slot: str = ""


HEAD = """
import collections, copy, functools, itertools, logging, random, time
import espalier, numpy as np, torch
from torch import nn
from torch.nn.utils import parametrizations, prune
from torch.utils.data import DataLoader, Dataset, IterableDataset, TensorDataset
run = espalier.connect(steps=24, lr=0.01, size=4, knob=0.5)
"""
SETUP = """
settings = run.settings
model = nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Dropout(0.1), nn.Linear(8, 1))
optimizer = torch.optim.Adam(model.parameters(), lr=settings["lr"])
inputs = torch.randn(30, 4)
state = run.track(model=model, optimizer=optimizer)
"""
ITERATION = """
x, scale = torch.randn(4, 4), 1.0
{before}
loss = scale * (state.model(x) - x.sum(1, keepdim=True).sin()).square().mean()
loss.backward()
{step}
run.log(loss=loss, lr=state.optimizer.param_groups[-1]["lr"], probe=state.model(inputs).sum())
{after}
"""
STEP = "state.optimizer.step()\nstate.optimizer.zero_grad()"
LOOPS = ["for step in run.steps():", "while run.boundary():\n    step = run.step"]


def compose(parts, loop=LOOPS[0], in_function=False):
    def joined(place):
        return "\n".join(textwrap.dedent(getattr(part, place)).strip() for part in parts)

    steps = [part.after for part in parts if part.slot == "step"]
    others = "\n".join(textwrap.dedent(part.after).strip() for part in parts if part.slot != "step")
    iteration = ITERATION.format(before=joined("before"), step=steps[0] if steps else STEP, after=others)
    body = f"{SETUP}\n{joined('setup')}\n{loop}\n{textwrap.indent(iteration, '    ')}"
    return HEAD + (f"def main():\n{textwrap.indent(body, '    ')}\nmain()\n" if in_function else body)


RESTORED = {
    "unfreezing": Part("model[0].requires_grad_(False)", "if step == 5: model[0].requires_grad_(True)"),
    "a mode": Part(before="if step == 6: model[2].eval()"),
    "a module's plain attribute": Part(after="model[2].p = min(0.5, model[2].p + 0.01)"),
    "a generator in a module": Part(
        "model.noise = torch.Generator().manual_seed(3)", "x = x + torch.rand(4, generator=model.noise)"
    ),
    "each of NumPy's generators": Part(
        """
        bits = [np.random.MT19937, np.random.PCG64, np.random.PCG64DXSM, np.random.Philox, np.random.SFC64]
        model.sources = [np.random.RandomState(1), *(np.random.Generator(each(2)) for each in bits)]
        """,
        "x = x + float(sum(each.normal() for each in model.sources))",
    ),
    "a buffer that state_dict leaves out": Part(
        "model[1].register_buffer('seen', torch.zeros(4), persistent=False)",
        "model[1].seen += x.mean(0); x = x - 0.1 * model[1].seen",
    ),
    "a new optimizer": Part(
        before="if step == 7: state.optimizer = torch.optim.SGD(model.parameters(), 0.05, 0.9)", slot="optimizer"
    ),
    "a new optimizer with its scheduler": Part(
        "run.track(late=None)",
        """
        if step == 4:
            state.optimizer = torch.optim.AdamW(model.parameters(), 0.02)
            state.late = torch.optim.lr_scheduler.LambdaLR(state.optimizer, lambda count: 0.9**count)
        """,
        "if state.late: state.late.step()",
        slot="optimizer",
    ),
    "a new layer and its group": Part(
        before="""
        if step == 8:
            model.append(nn.Linear(1, 1))
            state.optimizer.add_param_group({"params": model[-1].parameters(), "lr": 0.003})
        """,
        slot="optimizer",
    ),
    "a scheduler": Part(
        "cycle = torch.optim.lr_scheduler.OneCycleLR(optimizer, settings['lr'], 99)\nrun.track(cycle=cycle)",
        after="cycle.step()",
        slot="optimizer",
    ),
    "pruning, twice": Part(before="if step in (3, 15): prune.l1_unstructured(model[0], 'weight', 0.2)"),
    "a late parametrization": Part(before="if step == 9: parametrizations.spectral_norm(model[3])"),
    "late hooks": Part(
        before="""
        if step in (2, 14): model[1].register_forward_hook(lambda module, given, result: result * 0.9)
        if step == 3: model[3].bias.register_hook(torch.sign)
        """
    ),
    "a lazy module": Part(
        "lazy = nn.LazyLinear(4)\nrun.track(lazy=lazy)", "if step > 3: x = x + 0.1 * lazy(x).detach()"
    ),
    "another type": Part(
        "wide = nn.Linear(4, 4)\nrun.track(wide=wide)",
        "if step == 6: wide.double()\nx = wide(x.to(wide.weight.dtype)).detach().float()",
    ),
    "accumulation": Part(
        after="if step % 3 == 2:\n    state.optimizer.step(); state.optimizer.zero_grad()", slot="step"
    ),
    "gradients that outlive the step": Part(
        after="state.optimizer.step()\nif step % 4 == 3: state.optimizer.zero_grad()", slot="step"
    ),
    "a state_dict that forgets": Part(
        """
        class Forgetful:
            def __init__(self): self.kept, self.forgotten, self.rng = 0, 0, np.random.default_rng(5)
            def state_dict(self): return {"kept": self.kept}
            def load_state_dict(self, saved): self.kept = saved["kept"]
        forgetful = Forgetful()
        run.track(forgetful=forgetful)
        """,
        """
        forgetful.kept += 1; forgetful.forgotten += 2
        scale *= 1 + forgetful.rng.random() / (forgetful.kept + forgetful.forgotten)
        """,
    ),
    "an agent with its own optimizer": Part(
        """
        class Agent:
            def __init__(self):
                self.net = nn.Linear(4, 1).bfloat16()
                self.optimizer = torch.optim.Adam(self.net.parameters(), settings["lr"])
            def state_dict(self): return [self.net.state_dict(), self.optimizer.state_dict()]
            def load_state_dict(self, saved):
                self.net.load_state_dict(saved[0]); self.optimizer.load_state_dict(saved[1])
        agent = Agent()
        run.track(agent=agent)
        """,
        """
        agent.optimizer.zero_grad(); own = agent.net(x.bfloat16()).square().mean(); own.backward()
        agent.optimizer.step(); scale *= 1 + own.item()
        """,
    ),
    "one object under two names": Part(
        "run.track(first=None, second=None)",
        """
        if step == 2: state.first = state.second = [1.0]
        if step > 2: state.first[0] += 0.1; scale *= state.second[0]
        """,
    ),
    "a list that begins empty": Part("pool = []\nrun.track(pool=pool)", "pool.append(x); x = x + pool[0]"),
    "an average that training makes": Part(
        "from torch.optim import swa_utils\nrun.track(ema=None, small=nn.Linear(4, 4))",
        """
        if step == 2: state.ema = swa_utils.AveragedModel(state.small, multi_avg_fn=swa_utils.get_ema_multi_avg_fn())
        if step > 2: state.small.bias.data += 1; state.ema.update_parameters(state.small); x = state.ema(x).detach()
        """,
    ),
    "an object that restores itself from copies": Part(
        """
        class Copying:
            def __init__(self): self.options, self.count = {"gain": 2}, 0
            def __getstate__(self): return vars(self)
            def __setstate__(self, saved): vars(self).update(copy.deepcopy(saved))
        copying = Copying()
        run.track(copying=copying)
        """,
        "copying.count += 1; scale *= 1 + copying.options['gain'] / copying.count",
    ),
    "a view": Part(
        "run.track(table=np.ones((3, 4), 'f'), row=None)",
        """
        if step % 9 == 1: state.row = state.table[step % 2]
        if step > 0: state.row += 0.1
        scale *= float(state.table.mean())
        """,
    ),
    "slots and a deque": Part(
        """
        class Memory:
            __slots__ = ("recent", "count")
        memory = Memory()
        memory.recent, memory.count = collections.deque(maxlen=3), 0
        run.track(memory=memory)
        """,
        "memory.recent.append((x, {'at': step})); memory.count += 1; x = x + memory.recent[0][0] / memory.count",
    ),
    "a variable that only the loop makes": Part(before="if step > 0: x = x + 0.1 * previous\nprevious = x"),
    "an array that is filled by index": Part("ring = torch.zeros(3, 4)", "ring[step % 3] = x[0]; x = x + ring.mean(0)"),
    "a shuffled loader": Part(
        "batches = run.batches(DataLoader(inputs, settings['size'], shuffle=True, drop_last=True))",
        "x = x + next(batches)",
    ),
    "an epoch from a function": Part(
        """
        order = np.random.default_rng(2)
        def epoch():
            for index in order.permutation(7):
                yield inputs[index]
        rows = run.batches(epoch)
        """,
        "x = x + next(rows)",
    ),
    "a dataset with its own generator": Part(
        """
        class Jittered(Dataset):
            def __init__(self): self.rng = random.Random(4)
            def __len__(self): return 18
            def __getitem__(self, index): return inputs[index] * self.rng.random()
        jittered = run.batches(DataLoader(Jittered(), 2))
        """,
        "x = x + next(jittered).mean(0)",
    ),
}

HARMLESS = {
    "clocks": Part(
        "began = last = time.time()\nspent, durations = 0.0, []",
        after="""
        now = time.time(); spent += now - last; durations.append(now - last); last = now
        run.log(pace=step / (now - began + 1), busy=spent / len(durations))
        """,
    ),
    "a clock in a tracked object": Part(
        """
        class Stats:
            def __init__(self): self.start, self.laps, self.calls = time.perf_counter(), [], 0
            def lap(self): self.calls += 1; self.laps.append(round(time.perf_counter() - self.start, 6))
        stats = Stats()
        run.track(stats=stats)
        """,
        after="stats.lap()",
    ),
    "a meter of times that another object holds": Part(
        """
        class Meter:
            def __init__(self): self.sum, self.count = 0, 0
            def update(self, amount): self.sum += amount; self.count += 1
        batch_time, end = Meter(), time.time()
        meters = [batch_time]
        """,
        after="batch_time.update(time.time() - end); end = time.time(); print(len(meters))",
    ),
    "a timer that counts its uses": Part(
        """
        class Timer:
            def __init__(self): self.total, self.uses = 0.0, 0
            def __enter__(self): self.entered = time.monotonic()
            def __exit__(self, *_): self.total += time.monotonic() - self.entered; self.uses += 1
        timer = Timer()
        """,
        "with timer: x = x * 2",
    ),
    "a progress bar": Part(
        "from tqdm import tqdm\nbar = tqdm(file=open('/dev/null', 'w'))", after="bar.update(step - bar.n)"
    ),
    "caches of constants": Part(
        """
        WIDTHS = [4, 8]
        @functools.lru_cache(2)
        def mask(size): return {"ones": torch.ones(4) / size}
        @functools.cache
        def widths(): return WIDTHS
        """,
        "x = x * mask(1 + step % 5)['ones'] * widths()[0] / WIDTHS[1]",
    ),
    "a logger and a file": Part(
        "log = logging.getLogger('x')\nout = open(f'{__file__}.{time.time()}.txt', 'w')\nname = f'run-{id(out)}'",
        after="log.debug(name); print(step, file=out)",
    ),
    "what an inner loop assigns": Part(before="for _ in range(2): inner = x * 2\nx = inner / 2"),
    "an ignored history": Part("history = []\nrun.ignore('history')", after="history.append(loss.item())"),
    "a constant teacher": Part("teacher = nn.Linear(4, 4)", "x = x + teacher(x).detach()"),
    "a stateless generator": Part(
        "def noises():\n    while True: yield torch.rand(4)\nnoise = noises()", "x = x + next(noise)"
    ),
}

LOST = {
    "a batch fetched ahead": Part("ahead = torch.randn(4, 4)", "x, ahead = ahead, x", loses="ahead"),
    "a flag that flips late": Part("calm = False", "calm = calm or step == 11\nscale *= 2 - calm", loses="calm"),
    "a generator": Part("rng = np.random.default_rng(0)", "scale *= 1 + rng.random()", loses="rng"),
    "an average in place": Part(
        "average = torch.zeros(4)", "average.data.lerp_(x[0], 0.1); x = x - average", loses="average"
    ),
    "a scheduler": Part(
        "decay = torch.optim.lr_scheduler.StepLR(optimizer, 5)", after="decay.step()", loses="decay", slot="optimizer"
    ),
    "a keyword's default": Part(
        "def draw(*, rng=random.Random(0)): return rng.random()", "scale *= draw()", loses="draw"
    ),
    "a cached generator": Part(
        """
        class Source:
            @functools.cached_property
            def rng(self): return random.Random(0)
        source = Source()
        """,
        "scale *= source.rng.random()",
        loses="source",
    ),
    "a cache of random numbers": Part(
        "@functools.lru_cache\ndef projection(rows, columns): return torch.randn(rows, columns)",
        "x = x @ projection(4, 4)",
        loses="projection",
    ),
    "a cache of the model's outputs": Part(
        "@functools.cache\ndef guess(row): return float(model[0](inputs[row]).detach().sum())",
        "x = x + guess(step % 5)",
        loses="guess",
    ),
    "a cached object that changes": Part(
        "@functools.cache\ndef tally(): return {'seen': 0}",
        "tally()['seen'] += 1; scale *= tally()['seen']",
        loses="tally",
    ),
    "a progress bar's count": Part(
        "from tqdm import trange\ndone = trange(99, file=open('/dev/null', 'w'))",
        "scale *= 1 + done.n; done.update()",
        loses="tqdm",
    ),
    "a plain iterator": Part("stream = itertools.cycle(inputs[:7])", "x = x + next(stream)", loses="stream"),
    "a closure's counter": Part(
        """
        def counter():
            count = 0
            def tick():
                nonlocal count
                count += 1
                return count
            return tick
        tick = counter()
        """,
        "scale *= 1 + 1 / tick()",
        loses="tick",
    ),
    "a class's attribute": Part(
        """
        class Ramp(nn.Module):
            calls = 0
            def forward(self, x):
                Ramp.calls += 1
                return x * (1 + 1 / Ramp.calls)
        ramp = Ramp()
        run.track(ramp=ramp)
        """,
        "x = ramp(x)",
        loses="Ramp",
    ),
    "a variable that a hook reads": Part(
        "heat = 1.0\nmodel[0].register_forward_hook(lambda module, given, result: result * heat)",
        after="heat = 1 / (1 + step)",
        loses="heat",
    ),
    "an iterator in a tracked object": Part(
        "model.feed = (row for row in inputs)", "x = x + next(model.feed)", loses="model"
    ),
    "a shuffle pool": Part(
        """
        class Pooled(IterableDataset):
            def __iter__(self):
                pool = list(inputs[:9])
                for row in inputs:
                    pool.append(row)
                    yield pool.pop(int(torch.randint(len(pool), ())))
        pooled = run.batches(DataLoader(Pooled(), 1))
        """,
        "x = x + next(pooled)",
        loses="pooled",
    ),
}
