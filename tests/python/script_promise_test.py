"""A resume gives the straight run's bits, or it names what was lost before it trains on."""

import random

import pytest
from forked_script import train
from script_parts import HARMLESS, HEAD, LOOPS, LOST, RESTORED, Part, compose

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*")
END = 24


@pytest.fixture
def write(tmp_path):
    def written(text):
        (tmp_path / "script.py").write_text(text)
        return tmp_path / "script.py"

    return written


def compared(segment, after):
    return {key: value for key, value in segment.metrics.items() if key[1] >= after and key[0] in ("loss", "probe")}


def is_exact(resumed, straight, start):
    same_state = resumed.checkpoints[END].digest == straight.checkpoints[END].digest
    return same_state and compared(resumed, start) == compared(straight, start) != {}


@pytest.mark.parametrize("name", [*RESTORED, *HARMLESS])
def test_it_resumes_exactly_and_raises_no_alarm(write, name):
    script = write(compose([(RESTORED | HARMLESS)[name]]))
    straight = train(script, [1, 13, END])
    assert "espalier:" not in straight.output
    for start in (1, 13):
        resumed = train(script, [END], straight.checkpoints[start])
        assert resumed.lost == []
        assert compared(resumed, start) == compared(straight, start)
        assert resumed.checkpoints[END].digest == straight.checkpoints[END].digest


@pytest.mark.parametrize("in_function", [False, True])
@pytest.mark.parametrize("name", LOST)
def test_what_is_lost_is_named(write, name, in_function):
    script = write(compose([LOST[name]], in_function=in_function))
    straight = train(script, [13, END])
    resumed = train(script, [END], straight.checkpoints[13])
    assert resumed.named() == [LOST[name].loses]
    assert not is_exact(resumed, straight, 13)


@pytest.mark.parametrize("seed", range(30))
def test_a_composed_script_keeps_the_promise_wherever_it_is_stopped(write, seed):
    draw = random.Random(seed)
    chosen = draw.sample([*RESTORED.values(), *HARMLESS.values()], 6) + draw.sample(list(LOST.values()), seed % 2)
    parts = list({part.slot or id(part): part for part in chosen}.values())
    script = write(compose(parts, draw.choice(LOOPS), draw.random() < 0.5))
    straight = train(script, [END])
    segment, lost = None, []
    for stop in [*sorted(draw.sample(range(END), 2)), END]:
        start = segment and segment.checkpoints[max(segment.checkpoints)]
        segment = train(script, [stop], start)
        lost += segment.named()
    assert set(lost) <= {part.loses for part in parts}
    assert lost or is_exact(segment, straight, start.step)


def test_the_advice_mends_the_script(write):
    script = write(compose([LOST["a batch fetched ahead"], LOST["a generator"]]))
    line = script.read_text().splitlines().index(LOOPS[0]) + 1
    straight = train(script, [13])
    assert sorted(train(script, [13], straight.checkpoints[13]).lost) == [
        f"ahead is not tracked: add state = run.track(ahead=ahead) before line {line}, and use state.ahead in the loop",
        f"rng is not tracked: add run.track(rng=rng) before line {line}",
    ]
    assert "may not be exact, because rng is not tracked" in straight.output
    setup = "rng = np.random.default_rng(0)\nrun.track(rng=rng, ahead=torch.randn(4, 4))"
    write(compose([Part(setup, "x, state.ahead = state.ahead, x * rng.random()")]))
    straight = train(script, [13, END])
    assert is_exact(train(script, [END], straight.checkpoints[13]), straight, 13)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "for _ in range(99):\n    for part in range(5): run.boundary()",
            "part belongs to a for loop that starts again",
        ),
        (
            "def fit(count):\n    for _ in range(count): run.boundary()\nfit(5)\nfit(99)",
            "run.boundary() is reached in another line than at the save",
        ),
    ],
)
def test_a_loop_around_the_boundary_gets_advice_that_fits(write, body, cause):
    script = write(f"{HEAD}run.track(unused=0)\n{body}")
    assert any(each.startswith(cause) for each in train(script, [13], train(script, [13]).checkpoints[13]).lost)


def test_the_metrics_that_hold_times_are_found(write):
    assert {"pace", "busy"} == set(train(write(compose([HARMLESS["clocks"]])), [1]).uncompared)


@pytest.mark.parametrize(
    ("loop", "named"),
    [
        ("for row, step in zip(run.batches(loader), run.steps()):", None),
        ("for step, row in zip(run.steps(), run.batches(loader)):", None),
        ("for step, row in zip(run.steps(), itertools.cycle(loader)):", "the"),
        ("for row, step in enumerate(run.steps()):", "the"),
        ("for row, step in enumerate(run.steps(), run.step):", None),
        ("for epoch in range(9):\n  for row in loader:\n    if not run.boundary(): break", "row"),
    ],
)
def test_what_drives_the_loop_is_state_too(write, loop, named):
    part = Part("loader = DataLoader(inputs, 4, shuffle=True, drop_last=True)", "x = x + row")
    script = write(compose([part], loop))
    straight = train(script, [13, END])
    resumed = train(script, [END], straight.checkpoints[13])
    assert named in resumed.named() if named else resumed.lost == []
    assert is_exact(resumed, straight, 13) == (named is None)


@pytest.mark.parametrize(("transform", "exact"), [("inputs[index]", True), ("inputs[index] + torch.rand(4)", False)])
def test_persistent_workers(write, transform, exact):
    setup = f"""
    class Rows(Dataset):
        def __len__(self): return 20
        def __getitem__(self, index): return {transform}
    batches = run.batches(DataLoader(Rows(), 4, shuffle=True, num_workers=1, persistent_workers=True))
    """
    script = write(compose([Part(setup, "x = next(batches)")]))
    straight = train(script, [13, END])
    resumed = train(script, [END], straight.checkpoints[13])
    assert (is_exact(resumed, straight, 13), resumed.named()) == (exact, [] if exact else ["persistent_workers"])


@pytest.mark.parametrize(
    "line", ["torch.set_float32_matmul_precision('medium')", "torch.backends.cudnn.benchmark = True"]
)
def test_a_switch_that_training_flips_is_named(write, line):
    script = write(compose([Part(before=f"if step == 5: {line}")]))
    (cause, *_) = train(script, [END], train(script, [13]).checkpoints[13]).lost
    assert cause.startswith("torch.backends.")


def test_what_a_pair_of_functions_leaves_out_is_named(write):
    setup = """
    net = nn.Linear(4, 4)
    own = torch.optim.Adam(net.parameters())
    saves = []
    def save(folder): torch.save([net.state_dict(), own.state_dict()], folder / "all"); saves.append(1)
    def load(folder):
        weights, moments = torch.load(folder / "all")
        net.load_state_dict(weights)
        {}
    run.track(pair=(save, load))
    """
    for line, named in [("own.load_state_dict(moments)", []), ("", ["own"])]:
        script = write(compose([Part(setup.format(line), "own.zero_grad(); x = net(x)", "own.step()")]))
        assert train(script, [13], train(script, [13]).checkpoints[13]).named() == named


def test_a_lineage_in_the_first_format_keeps_it_and_names_what_it_leaves_out(write):
    for name, named in [("a shuffled loader", []), ("a scheduler", []), ("unfreezing", ["model"])]:
        script = write(compose([RESTORED[name]]))
        straight = train(script, [13, END], version=1)
        resumed = train(script, [END], straight.checkpoints[13])
        assert b'"version": 1' in resumed.checkpoints[END].parts["index"]
        assert (resumed.named(), is_exact(resumed, straight, 13)) == (named, not named)


def test_large_gradients_are_left_out_only_once_the_script_is_seen_to_drop_them(write):
    script = HEAD + (
        "model = nn.Linear(3000, 3000)\noptimizer = torch.optim.SGD(model.parameters())\n"
        "run.track(model=model, optimizer=optimizer)\n"
        "for step in run.steps():\n    {}\n    model(torch.ones(3000)).sum().backward(); optimizer.step()"
    )
    drop = "optimizer.zero_grad()"
    for line, saved in [(drop, False), (f"if step % 2 == 0: {drop}", True), (f"print(model.bias.grad); {drop}", True)]:
        parts = train(write(script.format(line)), [3]).checkpoints[3].parts
        assert any(".grad" in name for name in parts) == saved


def test_a_save_keeps_nothing_alive(write):
    part = Part(
        "import gc, weakref\ngc.disable()\nrun.track(held=nn.Linear(1, 1))\nahead = torch.ones(1)\nrun.ignore('old')",
        """
        if step == 2: old = [weakref.ref(each) for each in (state.held.weight, ahead, state.held.bias.grad)]
        state.held, ahead = nn.Linear(1, 1) if step > 1 else state.held, ahead + 1
        state.held(ahead).backward()
        """,
        "if step == 3: run.log(alive=sum(each() is not None for each in old))",
    )
    assert train(write(compose([part])), [1, 2, 3, 4]).curve("alive") == {3: 0}
