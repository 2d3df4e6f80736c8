"""An unchanged Lightning script."""

import pytest
from conftest import ROOT
from frameworks import SCRIPTS, causes, long, plain, repeats_straight, resumes_like_plain_python, weights

SCRIPT = SCRIPTS / "with_lightning.py"


def test_it_resumes_in_mid_epoch_and_forks(lab, elsewhere):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", "accumulate,bf16,cycle,best", at=[10])
    settings = lab.json("show", "base")["settings"]
    assert (settings["steps"], settings["checkpoint.best_metric"]) == (28, "eval/val_loss")
    scores = lab.curve("base", "eval/val_loss")
    assert len(scores) == 4
    assert min(each["score"] or 9 for each in lab.json("checkpoints", "base")) == pytest.approx(min(scores.values()))

    files = sorted((lab.folder / "checkpoints").iterdir())
    lab("fork", "base@10", "--name", "slower", "--set", "optimizer.lr=0.005")
    assert lab.curve("slower", "rate")[15] == pytest.approx(lab.curve("base", "rate")[15] / 10)
    assert lab.curve("slower", "loss_step")[11] == lab.curve("base", "loss_step")[11]
    assert causes(lab, "slower") == []
    assert sorted((lab.folder / "checkpoints").iterdir()) == files
    assert list((lab.folder / lab.json("show", "slower")["folder"]).rglob("hparams.yaml"))


@long
@pytest.mark.parametrize(
    ("use", "at"),
    [
        ("", [13, 14, 30]),
        ("workers,generator,monitor,csv", [5, 20]),
        ("early,best,often", [4, 6]),
        ("plateau,reload", [13, 29]),
        ("swa", [10, 30, 42]),
        ("ema,growing", [10, 28]),
        ("thaw,own", [5, 20]),
        ("prune", [5, 20]),
        ("manual", [10, 40]),
        ("stream,steps", [5, 13, 20]),
        ("loaders", [3, 22]),
    ],
)
def test_its_features_resume_exactly(lab, elsewhere, use, at):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", use, at=at)
    repeats_straight(lab)


@long
def test_what_a_dataset_keeps_is_named(lab):
    lab("start", SCRIPT, "--name", "base", "--until", 20, "--set", "use=drift")
    assert "dataset.drift" in lab("resume", "base")
    assert "dataset.drift" in causes(lab, "base")[0]


@long
def test_its_options_and_its_length_can_be_changed(lab, elsewhere):
    lab("start", SCRIPT, "--name", "base", "--set", "epochs=2", "--set", "seed=3", "--set", "checkpoint.every_steps=6")
    assert weights(lab) == plain(elsewhere, SCRIPT, "--epochs", "2", "--seed", "3")
    lab("resume", "base", "--set", "epochs=3")
    assert weights(lab) == plain(elsewhere, SCRIPT, "--epochs", "3", "--seed", "3")
    lab("fork", "base@30", "--name", "longer", "--set", "steps=52")
    assert weights(lab) == plain(elsewhere, SCRIPT, "--epochs", "4", "--seed", "3")
    # 32 of the epoch's 100 samples are used, which leaves five batches of 16.
    lab("fork", "base@30", "--name", "larger", "--set", "batch_size=16")
    assert lab.json("show", "larger")["step"] == 35


@long
def test_a_population_is_trained(lab):
    sweep = f'''
        recipe = "{SCRIPT}"
        method = "pbt"
        runs = 2
        every_steps = 13
        set.steps = 26
        space."optimizer.lr" = {{ min = 1e-4, max = 0.1, log = true }}
    '''
    lab("sweep", lab.write("pbt.toml", sweep), "--name", "pbt")
    assert [row["step"] for row in lab.json("sweeps", "pbt")] == [26, 26, 13]
    assert lab.json("sweeps")[0]["metric"] == "eval/val_loss"
    assert not (lab.folder / "lightning_logs").exists()


@long
def test_a_second_fit_is_named_and_the_script_runs_whole(lab, elsewhere):
    again = "    trainer.fit(model, Data())\n"
    twice = SCRIPT.read_text().replace(again, again + "    trainer.fit_loop.max_epochs = 5\n" + again)
    script = lab.write("twice.py", twice)
    assert "calls fit() a second time in line" in lab("start", script, "--name", "base")
    assert weights(lab) == plain(elsewhere, script)
    assert not lab.json("show", "base")["resumable"]
    assert lab.curve("base", "loss_step")


@long
def test_an_unknown_version_is_named(lab):
    script = lab.write("other.py", SCRIPT.read_text().replace("parser = ", "lightning.__version__ = '9.0'\nparser = "))
    assert "version 9.0 of lightning is unknown" in lab("start", script, "--name", "base")


@long
def test_it_can_be_attached(lab, elsewhere):
    text = SCRIPT.read_text().replace("import lightning\n", "import espalier.lightning\nimport lightning\n")
    text = text.replace("use = args", "run = espalier.connect(vars(args))\nuse = args")
    text = text.replace("    trainer.fit(", "    espalier.lightning.attach(run, trainer)\n    trainer.fit(")
    resumes_like_plain_python(lab, elsewhere, lab.write("attached.py", text), at=[20])


@long
def test_a_fabric_loop_takes_the_five_lines(lab):
    script = lab.write(
        "fabric.py",
        """
        import espalier, lightning, torch
        run = espalier.connect(steps=30)
        fabric = lightning.Fabric(accelerator="cpu", precision="bf16-mixed")
        model = torch.nn.Sequential(torch.nn.Linear(3, 8), torch.nn.Dropout(), torch.nn.Linear(8, 3))
        model, optimizer = fabric.setup(model, torch.optim.Adam(model.parameters()))
        loader = fabric.setup_dataloaders(torch.utils.data.DataLoader(torch.randn(40, 3), 4, shuffle=True))
        run.track(model=model, optimizer=optimizer)
        for step, batch in zip(run.steps(), run.batches(loader)):
            loss = (model(batch) - batch).square().mean()
            fabric.backward(loss)
            optimizer.step()
            optimizer.zero_grad()
            run.log(loss=loss)
        """,
    )
    lab.same_when_interrupted(script, at=[13])
    assert causes(lab, "parts") == []
    lab("export", "parts", "--format=pt", "--out=weights.pt")
    import torch

    assert sorted(torch.load(lab.folder / "weights.pt")) == ["0.bias", "0.weight", "2.bias", "2.weight"]


@long
def test_the_example_learns(lab):
    lab("start", ROOT / "resources/examples/lightning_spirals.py", "--name", "base")
    assert lab.curve("base", "eval/val_accuracy")[2000] > 0.9
