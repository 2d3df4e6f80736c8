"""A fork's setting is used, or the fork is refused."""

import math

import pytest
from forked_script import train
from script_parts import RESTORED, Part, compose

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*")


@pytest.fixture
def fork(tmp_path):
    def forked(*parts, edit=("", ""), **changes):
        script = tmp_path / "script.py"
        script.write_text(compose(parts).replace(*edit))
        straight = train(script, [12, 24])
        return straight, train(script, [24], straight.checkpoints[12], **changes)

    return forked


def test_an_option_within_a_module_follows_its_setting(fork):
    part = Part("model[2].p = settings['knob']\nmodel[0].requires_grad_(settings['knob'] < 0.4)")
    logs = Part(after="run.log(p=model[2].p, trains=model[0].weight.requires_grad)")
    _, forked = fork(part, logs, knob=0.25)
    assert (forked.curve("p")[12], forked.curve("trains")[12], forked.lost) == (0.25, 1, [])


@pytest.mark.parametrize("name", ["a new optimizer", "a new layer and its group", "a scheduler"])
def test_a_new_rate_reaches_what_training_has_made(fork, name):
    straight, forked = fork(RESTORED[name], lr=0.005)
    assert forked.curve("lr")[15] == pytest.approx(straight.curve("lr")[15] / 2)


def test_a_setting_that_an_optimizer_got_during_training_is_followed(fork):
    part = Part(before="if step == 7: state.optimizer = torch.optim.SGD(model.parameters(), settings['knob'])")
    assert fork(part, knob=0.125)[1].curve("lr")[12] == 0.125


@pytest.mark.parametrize("stepping", ["(warm if step < 5 else cosine).step()", "warm.step(); cosine.step()"])
def test_two_schedulers_go_on_along_the_new_course(fork, tmp_path, stepping):
    setup = """
    warm = torch.optim.lr_scheduler.LinearLR(optimizer, 0.1, total_iters=5)
    cosine = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings["steps"])
    run.track(warm=warm, cosine=cosine)
    """
    _, forked = fork(Part(setup, after=stepping), steps=80)
    assert forked.curve("lr")[20] == train(tmp_path / "script.py", [24], steps=80).curve("lr")[20]


def test_a_load_function_does_not_undo_the_setting(fork):
    setup = """
    own = torch.optim.SGD(nn.Linear(1, 1).parameters(), settings["knob"])
    cosine = torch.optim.lr_scheduler.CosineAnnealingLR(own, settings["steps"])
    def load(folder):
        for each, saved in zip((own, cosine), torch.load(folder / "all")): each.load_state_dict(saved)
    run.track(pair=(lambda folder: torch.save([own.state_dict(), cosine.state_dict()], folder / "all"), load))
    """
    _, forked = fork(
        Part(setup, after="run.log(own=own.param_groups[0]['lr']); own.step(); cosine.step()"), knob=0.2, steps=48
    )
    assert (forked.curve("own")[16], forked.lost) == (pytest.approx(0.1 * (1 + math.cos(math.pi / 3))), [])


def test_another_optimizer_keeps_the_weights_and_begins_afresh(fork):
    choice = "(torch.optim.Adam if settings['knob'] == 0.5 else torch.optim.SGD)("
    straight, forked = fork(edit=("torch.optim.Adam(", choice), knob=0.1)
    assert forked.curve("loss")[12] == straight.curve("loss")[12]
    assert "'optimizer' was Adam and is now SGD" in forked.output
    assert not any("exp_avg" in name for name in forked.checkpoints[24].parts)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_new_batch_size_goes_on_at_the_same_sample(fork, tmp_path, workers):
    setup = f"batches = run.batches(DataLoader(range(100), settings['size'], num_workers={workers}))"
    _, forked = fork(Part(setup, "run.log(first=next(batches)[0])"), size=7)
    assert [forked.curve("first")[step] for step in (12, 13, 19, 20)] == [48, 55, 97, 0]
    middle = train(
        tmp_path / "script.py", [14], fork(Part(setup, "run.log(first=next(batches)[0])"))[0].checkpoints[12], size=7
    )
    resumed = train(tmp_path / "script.py", [24], middle.checkpoints[14])
    assert (resumed.lost, resumed.checkpoints[24].digest) == ([], forked.checkpoints[24].digest)


@pytest.mark.parametrize(("changes", "ratio"), [({"size": 9}, 1), ({"knob": 1.0}, 2)])
def test_a_random_buffer_is_state_unless_the_setting_shapes_it(fork, changes, ratio):
    setup = "torch.rand(settings['size'])\nmodel.register_buffer('waves', settings['knob'] * torch.randn(16))"
    straight, forked = fork(Part(setup, after="run.log(wave=model.waves[0])"), **changes)
    assert forked.curve("wave")[12] == ratio * straight.curve("wave")[12]


@pytest.mark.parametrize(
    "line", ["model.extra = nn.Linear(1, settings['size'])", "if settings['size'] > 4: model.extra = nn.Linear(1, 1)"]
)
def test_other_weights_are_refused(fork, line):
    _, forked = fork(Part(line.replace("model.", "model[1].")), may_fail=True, size=5)
    assert forked.failed
    assert "does not fit the checkpoint" in forked.output


@pytest.mark.parametrize(
    ("first", "changes"),
    [
        ("settings['size']", {"size": 9}),
        ("np.log([settings['knob']])", {"knob": 0.1}),
        ("torch.tensor(settings['knob'], requires_grad=True)", {"knob": 0.1}),
    ],
)
def test_a_setting_that_only_gave_a_first_value_is_refused(fork, first, changes):
    part = Part(f"run.track(left={first})", "with torch.no_grad(): state.left -= 1")
    _, forked = fork(part, may_fail=True, **changes)
    assert forked.failed
    assert f"The new {next(iter(changes))} would have no effect: it only gives 'left' its first value" in forked.output


@pytest.mark.parametrize(
    "part",
    [
        Part("run.track(left=settings['size'])", "state.left = state.left - 1 or settings['size'] + 1"),
        Part("full = settings['size']\nrun.track(left=full)", "state.left = state.left - 1 or full + 1"),
        Part(
            "model.full = settings['size']\nrun.track(left=model.full)", "state.left = state.left - 1 or model.full + 1"
        ),
    ],
)
def test_a_setting_that_has_another_use_gets_a_notice(fork, part):
    _, forked = fork(part, Part(after="run.log(left=state.left)"), size=9)
    assert (forked.curve("left")[12], forked.curve("left")[13]) == (1, 10)
    assert "'left' now begins with another value, but training has changed it" in forked.output


def test_what_training_has_computed_from_a_setting_gets_a_notice(fork):
    part = Part("run.track(plan=None)", "state.plan = state.plan or dict(rate=settings['knob'] / 2)")
    assert "'plan.rate' was computed from a changed setting" in fork(part, knob=0.1)[1].output
    assert "espalier:" not in fork(part, lr=0.1)[1].output


@pytest.mark.parametrize("factor", [2, 400])
def test_a_ring_of_another_length_is_refused(fork, factor):
    part = Part(f"ring = [None] * {factor} * settings['size']\nrun.track(ring=ring)", "ring[step % len(ring)] = step")
    _, forked = fork(part, may_fail=True, size=5)
    assert f"it is a list of {4 * factor} there, but a list of {5 * factor} in the script" in forked.output


def test_a_load_function_does_not_undo_the_setting_of_a_tracked_optimizer(fork):
    setup = """
    def save(folder): torch.save(optimizer.state_dict(), folder / "all")
    run.track(pair=(save, lambda folder: optimizer.load_state_dict(torch.load(folder / "all"))))
    """
    assert fork(Part(setup), lr=0.005)[1].curve("lr")[12] == 0.005
