"""An unchanged script for transformers' Trainer."""

import json

import pytest
from conftest import ROOT
from frameworks import SCRIPTS, causes, long, plain, python, repeats_straight, resumes_like_plain_python, weights
from safetensors.numpy import load_file

SCRIPT = SCRIPTS / "with_transformers.py"


def tensors(path):
    return {name: each.tolist() for name, each in load_file(path).items()}


def test_lora_resumes_in_mid_epoch_and_exports_its_adapter(lab, elsewhere):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", "lora,accumulate,bf16", at=[10])
    settings = lab.json("show", "base")["settings"]
    assert (settings["steps"], settings["checkpoint.best_metric"]) == (21, "eval/loss")
    assert list(lab.curve("base", "eval/loss"))[:3] == [4, 8, 12]
    lab("export", "base", "--format=pretrained", "--out=adapter")
    ours, theirs = lab.folder / "adapter", elsewhere.folder / "final"
    assert tensors(ours / "adapter_model.safetensors") == tensors(theirs / "adapter_model.safetensors")
    assert json.loads((ours / "adapter_config.json").read_text()) == json.loads(
        (theirs / "adapter_config.json").read_text()
    )


@long
@pytest.mark.parametrize(
    ("use", "at"),
    [
        ("", [4, 13, 27]),
        ("masked,generator,epochs,best", [1, 13, 20]),
        ("early,plateau,tensorboard", [5, 12]),
        ("workers,grouped,adafactor", [12, 15]),
        ("stream,neftune,recompute", [3, 11]),
        ("masked,steps,accumulate", [6, 7, 10]),
    ],
)
def test_its_features_resume_exactly(lab, elsewhere, use, at):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", use, at=at)
    repeats_straight(lab)


@long
def test_a_whole_model_is_forked_and_exported(lab, elsewhere):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", "masked", at=[10])
    lab("export", "base", "--format=pretrained", "--out=model")
    compare = f"""if True:
        import torch, transformers
        ours, facts = transformers.AutoModelForMaskedLM.from_pretrained("model", output_loading_info=True)
        theirs = transformers.AutoModelForMaskedLM.from_pretrained("{elsewhere.folder}/final")
        assert not any(facts.values()), facts
        torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), rtol=0, atol=0)
        print(transformers.AutoTokenizer.from_pretrained("model").mask_token)
    """
    assert python(lab, "-c", compare) == "[MASK]\n"
    lab("fork", "base@10", "--name", "slower", "--set", "lr=3e-4")
    assert lab.curve("slower", "learning_rate")[15] == pytest.approx(lab.curve("base", "learning_rate")[15] / 10)
    assert causes(lab, "slower") == []
    lab("start", SCRIPT, "--name", "short", "--set", "steps=20")
    assert weights(lab) == plain(elsewhere, SCRIPT, "--use", "steps")


@long
def test_it_can_be_attached(lab, elsewhere):
    text = SCRIPT.read_text().replace("import tokenizers\n", "import espalier.transformers\nimport tokenizers\n")
    text = text.replace("use = args", "run = espalier.connect(vars(args))\nuse = args")
    text = text.replace("trainer.train(", "espalier.transformers.attach(run, trainer)\ntrainer.train(")
    resumes_like_plain_python(lab, elsewhere, lab.write("attached.py", text), at=[20])


@long
@pytest.mark.parametrize("seedable", [False, True])
def test_an_accelerate_loop_takes_the_five_lines(lab, seedable):
    script = lab.write(
        "loop.py",
        f"""
        import accelerate, espalier, torch
        run = espalier.connect(steps=30)
        sampling = accelerate.DataLoaderConfiguration(use_seedable_sampler={seedable})
        accelerator = accelerate.Accelerator(
            cpu=True, mixed_precision="bf16", gradient_accumulation_steps=2, dataloader_config=sampling
        )
        model = torch.nn.Sequential(torch.nn.Linear(3, 8), torch.nn.Dropout(), torch.nn.Linear(8, 3))
        optimizer = torch.optim.Adam(model.parameters())
        scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 3)
        loader = torch.utils.data.DataLoader(torch.randn(36, 3), 4, shuffle=True)
        model, optimizer, scheduler, loader = accelerator.prepare(model, optimizer, scheduler, loader)
        run.track(model=model, optimizer=optimizer, scheduler=scheduler, accelerator=accelerator)
        for step, batch in zip(run.steps(), run.batches(loader)):
            with accelerator.accumulate(model):
                loss = (model(batch) - batch).square().mean()
                accelerator.backward(loss)
                optimizer.step()
                scheduler.step()
                optimizer.zero_grad()
            run.log(loss=loss)
        """,
    )
    lab.same_when_interrupted(script, at=[9, 12, 17])
    assert causes(lab, "parts") == []


@long
def test_the_example_tunes_a_pretrained_model(lab, elsewhere):
    """It downloads distilbert/distilgpt2."""
    text = (ROOT / "resources/examples/transformers_lora.py").read_text()
    text += "model.save_pretrained('final')\n"
    text += "print(sum(each.double().sum() for each in model.parameters()).item().hex(), file=open('weights.txt', 'w'))"
    resumes_like_plain_python(lab, elsewhere, lab.write("lora.py", text), "--updates=20", at=[7])
    lab("export", "base", "--format=pretrained", "--out=adapter")
    name = "adapter_model.safetensors"
    assert tensors(lab.folder / "adapter" / name) == tensors(elsewhere.folder / "final" / name)
    opened = "import peft; print(type(peft.AutoPeftModelForCausalLM.from_pretrained('adapter')).__name__)"
    assert python(lab, "-c", opened) == "PeftModelForCausalLM\n"
