"""What the command line says of a script's exactness, and how often it starts the script."""

import json

import pytest
import safetensors.torch
import torch

UNTRACKED = {"top": "boost = 1.0", "loop": "boost *= 1.01\nstate.position += boost"}
# The script keeps a count where Python's variables do not show it.
HIDDEN = "os.environ['N'] = os.environ.get('N', '') + 'x'\nstate.position += len(os.environ['N'])"
COUNTED = "open('launches', 'a').write('x'); print('before connect')"


def inexact(lab, run):
    return lab.json("show", run)["segments"][-1]["inexact"]


def test_a_lost_variable_is_named_by_the_resume_by_verify_and_by_a_replay(lab):
    assert "may not be exact, because boost is not tracked" in lab("start", lab.walk(**UNTRACKED), "--until", 40)
    cause = "boost is not tracked: add state = run.track(boost=boost) before line 7, and use state.boost in the loop"
    assert f"Cause: {cause}." in lab("verify", "walk", status=1)
    assert json.loads(lab.run("verify", "walk", "--json", status=1)[0])["causes"] == [cause]
    assert cause in lab("fork", "walk@35", status=1)
    assert f"This continuation is not exact: {cause}." in lab("resume", "walk")
    assert inexact(lab, "walk") == cause


def test_what_python_cannot_see_is_marked_when_a_repeated_metric_differs(lab):
    loop = f"{HIDDEN}\nrun.log(lap=time.time(), rss=os.getpid())\nif step == 35 and not os.path.exists('fixed'): 1 / 0"
    lab("start", lab.walk(loop=loop), status=1)
    lab.write("fixed", "")
    assert "not exact: loss is" in lab("resume", "walk")
    assert "at step 32, but was" in inexact(lab, "walk")
    lab("fork", "walk@90", "--name", "other", "--set", "rate=1")
    assert inexact(lab, "other") is None


def test_times_among_the_repeated_metrics_raise_no_alarm(lab):
    loop = "run.log(lap=time.time(), rss=os.getpid(), own=os.getpid())"
    script = lab.walk(loop=loop).read_text().replace("for step", "run.ignore('own')\nfor step")
    lab("start", lab.write("walk.py", script))
    assert "not exact" not in lab("fork", "walk@90", "--name", "twin")
    assert inexact(lab, "twin") is None


def test_the_doctor(lab):
    assert lab.json("doctor", lab.walk(end="1 / 0")) == {"exact": True, "causes": [], "resumed_at": 9, "steps": 20}
    late = lab.walk(top="calm = False", loop="calm = calm or step == 50\nstate.position += calm")
    assert lab.json("doctor", late)["exact"]
    for script, name in [(late, "calm"), (lab.walk(name="b.py", loop=HIDDEN), "loss")]:
        found = json.loads(lab.run("doctor", script, "--steps", 60, "--json", status=1)[0])
        assert (found["exact"], [cause.split()[0] for cause in found["causes"]]) == (False, [name])
    assert "ZeroDivisionError" in lab("doctor", lab.walk(loop="1 / 0"), status=1)
    assert "two iterations" in lab("doctor", lab.walk(), "--set", "steps=2", status=2)
    assert "Only a script" in lab("doctor", "ppo-cartpole", status=2)
    assert not lab.workspace.exists()


def test_an_evaluation_that_changes_the_state_is_replayed_too(lab):
    script = lab.walk(top="def halve(): state.position /= 2").read_text()
    lab("start", lab.write("walk.py", script.replace("for step", "run.evaluation(halve)\nfor step")))
    assert "identical" in lab("verify", "walk")


def test_a_total_becomes_the_runs_length_unless_the_user_sets_one(lab):
    text = """
    import espalier
    run = espalier.connect(epochs=3)
    state = run.track(count=0)
    for step in run.steps(total=run.settings["epochs"] * 50):
        state.count += 1
        run.log(count=state.count)
    """
    lab("start", lab.write("t.py", text), "--until", 70)
    settings = lab.json("show", "t")["settings"]
    assert (settings["steps"], settings["checkpoint.every_steps"]) == (150, 10)
    lab("resume", "t")
    lab("resume", "t", "--set", "epochs=4")
    assert (lab.json("show", "t")["state"], lab.curve("t", "count")[200], inexact(lab, "t")) == ("finished", 200, None)
    assert "identical" in lab("verify", "t")
    lab("start", "t.py", "--name", "short", "--set", "steps=20")
    assert lab.steps("short")[-1] == 20


def test_a_while_loop_counts_its_own_steps(lab):
    text = """
    import espalier, random
    run = espalier.connect(steps=200)
    state = run.track(frames=0)
    while run.boundary(state.frames):
        state.frames += random.randrange(4)
        run.log(frames=state.frames)
    """
    lab.same_when_interrupted(lab.write("w.py", text), at=[33, 120])
    assert lab.curve("whole", "frames")[lab.steps("whole")[-1]] >= 200


def test_a_hydra_config_and_its_interpolations_follow_the_settings(lab):
    text = """
    import espalier
    from omegaconf import OmegaConf
    config = OmegaConf.create({"steps": 30, "optim": {"lr": 0.5}, "peak": "${optim.lr}", "pair": [1, "${peak}"]})
    OmegaConf.set_readonly(config, True)
    run = espalier.connect(config)
    run.track(nothing=0)
    for step in run.steps():
        run.log(lr=config.optim.lr, peak=config.peak, second=config.pair[1], told=run.settings["peak"])
    """
    lab("start", lab.write("h.py", text), "--until", 10)
    lab("fork", "h", "--name", "a", "--set", "optim.lr=0.25", "--until", 20)
    lab("fork", "a", "--name", "b", "--set", "optim.lr=0.125")
    lab("fork", "a", "--name", "c", "--set", "peak=2")
    for run, rate, peak in [("b", 0.125, 0.125), ("c", 0.25, 2)]:
        assert [lab.curve(run, key)[30] for key in ("lr", "peak", "second", "told")] == [rate, peak, peak, peak]
        assert lab.json("show", run)["settings"]["peak"] == peak


def test_the_process_that_was_checked_goes_on_to_train(lab):
    def launches(*words):
        lab.write("launches", "")
        printed = lab(*words)
        assert words[0] != "start" or printed.count("before connect") == 1
        return len((lab.folder / "launches").read_text())

    assert launches("start", lab.walk(top=COUNTED), "--until", 20) == 1
    assert launches("resume", "walk", "--until", 40) == launches("fork", "walk") == 1
    assert launches("fork", "walk", "--vary", "rate=1,2,3,4") == 4
    lab.write("sweep.toml", 'recipe = "walk.py"\nmethod = "grid"\nmetric = "loss"\n[space]\nrate = [1, 2, 3, 4]\n')
    assert launches("sweep", "sweep.toml") == 5
    seeded = lab.write("seeded.py", lab.walk(top=COUNTED).read_text().replace("steps=100", "steps=100, seed=7"))
    assert launches("start", seeded) == 2
    lab("start", "walk.py", "--name", "seven", "--set", "seed=7")
    assert lab.digest("seeded") == lab.digest("seven")


ODD_WEIGHTS = """
import espalier, torch
run = espalier.connect(steps=3, spoil="", wide=False)
torch.manual_seed(0)
inner = torch.nn.Linear(2, 2, dtype=torch.cdouble if run.settings["wide"] else torch.cfloat)
inner.register_buffer("edges", torch.eye(3).to_sparse())
inner.register_buffer("rows", torch.eye(3).to_sparse_csr())
inner.register_buffer("ids", torch.tensor([7, 8], dtype=torch.uint16))
model = torch.nn.Sequential(torch.compile(inner, backend="eager"))
run.track(model=model)
for step in run.steps():
    inner.edges.values().mul_(2)
    if run.settings["spoil"]:
        (inner.edges.values() if run.settings["spoil"] == "edges" else inner.bias.data).mul_(float("nan"))
torch.save(torch.nn.Sequential(inner).state_dict(), "expected.pt")
"""


@pytest.mark.filterwarnings("ignore:Sparse")
def test_exports_keep_complex_and_sparse_tensors_under_their_plain_names(lab):
    lab("start", lab.write("odd.py", ODD_WEIGHTS), "--until", 1)
    lab("resume", "odd")
    expected = torch.load(lab.folder / "expected.pt")
    lab("export", "odd", "--format", "pt", "--out", "w.pt")
    torch.testing.assert_close(torch.load(lab.folder / "w.pt"), dict(expected), rtol=0, atol=0)
    lab("export", "odd", "--format", "safetensors", "--out", "w.safetensors")
    dense = safetensors.torch.load_file(lab.folder / "w.safetensors")
    assert (torch.equal(dense["0.weight"], expected["0.weight"]), dense["0.edges.values"].tolist()) == (True, [8] * 3)
    lab("start", "odd.py", "--name", "wide", "--set", "wide=yes")
    assert "complex128" in lab("export", "wide", "--format", "safetensors", "--out", "wide.safetensors", status=2)
    for spoiled in ("edges", "bias"):
        assert f"model/0.{spoiled}" in lab("start", "odd.py", "--set", f"spoil={spoiled}", status=1)


def test_the_state_comes_through_the_socket_where_the_scripts_memory_cannot_be_read(lab):
    # A script in a container of its own gives a process number that means another process here.
    arrays = "import numpy\nweights = numpy.zeros(300_000)"
    for name, line in [("direct", ""), ("contained", "os.getpid = os.getppid")]:
        script = lab.walk(top=f"{arrays}\n{line}", loop="weights[step] = state.position").read_text()
        lab("start", lab.write("walk.py", script.replace("position=0.0", "position=0.0, w=weights")), "--name", name)
    assert lab.digest("contained") == lab.digest("direct")
