"""The real espalier-cli on emulated machines: two GPUs, an old card, an old driver, a full one, a lost context."""

import itertools
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import CLI, HAS_CUDA, ROOT

pytestmark = pytest.mark.skipif(not HAS_CUDA, reason="This build has no CUDA module.")

GPU = "--device=cuda:0"
H100, OLD = "NVIDIA H100 80GB HBM3/9.0/81559", "GeForce GTX 1080/6.1/8192"
SMALL = ["--set=ppo.rollout_steps=8", "--set=ppo.epochs=1", "--set=model.hidden=8", "--set=steps=320"]
WIDE = ["ppo-cartpole-wide", "--set=ppo.rollout_steps=4", "--set=ppo.epochs=1", "--until=1"]


@pytest.fixture
def lab(lab):
    lab.launcher = [ROOT / "tests/gpu/emulate"]
    lab.environment.pop("CUDA_VISIBLE_DEVICES", None)
    lab.environment.update(ESPALIER_FAKE_GPUS=H100, ESPALIER_FAKE_REPORT=str(lab.folder / "counts"))
    return lab


def counts(lab, program="espalier-cli"):
    """Of the last such process that used a GPU."""
    lines = map(json.loads, (lab.folder / "counts").read_text().splitlines())
    return [line for line in lines if line["program"].startswith(program)][-1]


def devices_of(lab):
    return {run["name"]: run["device"] for run in lab.json("runs")}


def test_many_seeds_share_launches_and_each_is_a_run_of_its_own(lab):
    words = ["start", "ppo-cartpole", *SMALL, "--set=steps=3200", "--set=seed=7"]
    # More runs than the usual limit of open files would allow.
    lab.launcher = ["bash", "-c", 'ulimit -Sn 256 && exec "$@"', "bash", *lab.launcher]
    assert "Training 70 runs on cuda:0" in lab(*words, GPU, "--name=many", "--seeds=70", "--until=2400")
    assert counts(lab)["largest_cohort"] > 2
    lab("fork", "many-s76", "--name=fork")
    lab("resume", "many-s76")
    lab(*words, GPU, "--name=alone", "--set=seed=76")
    assert lab.digest("many-s76") == lab.digest("fork") == lab.digest("alone")
    assert lab.metrics("many-s76") == lab.metrics("alone") != []
    assert "from 1 to 1,000 runs" in lab(*words, "--seeds=0", status=2)


def test_auto_chooses_once_for_a_sweep_and_spreads_it_over_equal_gpus(lab):
    lab.environment["ESPALIER_FAKE_GPUS"] = f"{H100};{H100};Tesla T4/7.5/15360"
    head = 'recipe = "ppo-cartpole"\nmethod = "halving"\nruns = 6\nevery_steps = 2048\n'
    # Alone, a run with one environment would go to the CPU, and one with 512 to a GPU.
    lab.write("sweep.toml", head + '[space]\n"env.count" = [1, 512]')
    lab("sweep", "sweep.toml", "--device=auto", "--set=steps=4096", "--set=ppo.epochs=1", "--set=ppo.minibatches=1")
    runs = [lab.json("show", name) for name in devices_of(lab)]
    assert {run["settings"]["env.count"] for run in runs} == {1, 512}
    assert {segment["device"] for run in runs for segment in run["segments"]} == {"cuda:0", "cuda:1"}


def test_a_card_that_is_too_old_is_passed_over(lab):
    lab.environment["ESPALIER_FAKE_GPUS"] = f"{OLD};Tesla T4/7.5/4096"
    assert "slower" not in lab("start", *WIDE, "--name=beside")
    assert "compute capability 6.1" in lab("start", *WIDE, GPU, status=2)
    lab.environment["ESPALIER_FAKE_GPUS"] = OLD
    assert "CPU, because the built-in trainers cannot use cuda:0. GeForce" in lab("start", *WIDE, "--name=alone")
    assert devices_of(lab) == {"beside": "cuda:1", "alone": "cpu"}
    assert "Only scripts can use cuda:0" in lab("devices")


def test_a_driver_that_is_too_old_is_named_and_a_script_still_gets_the_gpu(lab):
    lab("start", *WIDE, "--name=before")
    lab.environment["ESPALIER_FAKE_DRIVER"] = "12.4"
    for command in (["start", *WIDE], ["resume", "before", "--until=16385"], ["devices"]):
        assert "supports CUDA 12.4, and CUDA 13 needs driver 580" in lab(*command)
    quiet = lab("start", "dqn-cartpole", "--set=replay.warmup_steps=0", "--set=train.updates=1", "--until=1")
    assert len(quiet.splitlines()) == 2, quiet
    script = lab.walk(end="print('on', run.device, os.environ['CUDA_VISIBLE_DEVICES'])")
    assert "on cuda 0" in lab("start", script)


def test_a_script_gets_a_gpu_from_a_build_without_cuda(lab):
    alone = shutil.copy(CLI, lab.folder)
    shutil.copy(Path(CLI).with_name("libespalier-torch.so"), lab.folder)
    command = [*lab.launcher, alone, "start", lab.walk(end="print('on', run.device)")]
    done = subprocess.run(command, env=lab.environment, capture_output=True, text=True, check=True)
    assert "on cuda" in done.stdout + done.stderr


def test_a_card_that_others_have_filled_is_not_chosen_and_says_so_when_named(lab):
    lab.environment["ESPALIER_FAKE_GPUS"] = f"{H100}/81558;{H100}"
    lab("start", *WIDE, "--name=run")
    assert devices_of(lab) == {"run": "cuda:1"}
    assert "Out of memory" in lab("start", *WIDE, GPU, status=2)


def test_a_slice_of_a_card_reports_its_own_memory(lab):
    lab.environment["ESPALIER_FAKE_GPUS"] = f"{H100};NVIDIA H100 MIG 1g.10gb/9.0/9728/728"
    lab.environment["CUDA_VISIBLE_DEVICES"] = "1"
    (_, gpu) = lab.json("devices")
    assert (gpu["name"], gpu["free_bytes"], gpu["temperature"]) == ("cuda:0", 9000 << 20, None)


@pytest.mark.parametrize("path", ["fused", "graphs"])
def test_a_lost_context_fails_the_runs_and_a_new_process_resumes_them(lab, path):
    words = ["start", "ppo-cartpole", GPU, *SMALL, "--set=checkpoint.every_steps=64", f"--set=compute.path={path}"]
    lab(*words, "--name=whole", "--set=steps=3200")
    lab.environment["ESPALIER_FAKE_FAULTS"] = f"lost-after={counts(lab)['launches'] - 300}"
    assert "To go on: espalier-cli resume" in lab(*words, "--name=lost", "--set=steps=3200", status=1)
    del lab.environment["ESPALIER_FAKE_FAULTS"]
    assert 0 < lab.steps("lost")[-1] < 3200
    lab("resume", "lost")
    assert lab.digest("lost") == lab.digest("whole")


def test_tf32_is_off_for_a_trainer_and_in_a_scripts_fingerprint(lab):
    lab("start", lab.walk(), GPU, "--name=script", "--until=50")
    lab("start", "ppo-cartpole", GPU, *SMALL, "--name=trainer", "--set=compute.path=eager", "--until=1")
    lab.environment["TORCH_ALLOW_TF32_CUBLAS_OVERRIDE"] = "1"
    assert "not exact" not in lab("resume", "trainer")
    assert counts(lab)["tf32_products"] == 0
    assert "TORCH_ALLOW_TF32_CUBLAS_OVERRIDE was none and is now 1" in lab("resume", "script")


def test_only_an_older_pytorch_gets_a_fixed_cublas_workspace(lab):
    script = lab.walk(end="print('workspace', os.getenv('CUBLAS_WORKSPACE_CONFIG'))")
    assert "workspace None" in lab("start", script, GPU)
    lab.write("torch-2.9.1.dist-info/METADATA", "Name: torch\nVersion: 2.9.1+cu128\n")
    assert "workspace :4096:8" in lab("start", script, GPU)


def test_a_script_whose_first_use_of_cuda_is_in_its_loop_resumes_exactly(lab):
    loop = "state.position += torch.rand(1, device='cuda').item()"
    lab.same_when_interrupted(lab.walk(top="import torch", loop=loop), GPU, at=[40])


def test_an_evaluation_that_is_the_first_to_use_cuda_draws_nothing_away(lab):
    script = """
        import espalier, torch
        run = espalier.connect(steps=20)
        state = run.track(position=0.0)
        run.evaluation(lambda: {"noise": torch.rand(1, device="cuda").item()})
        for step in run.steps():
            state.position += torch.rand(1, device="cuda").item() if step > 10 else 0
            run.log(loss=state.position)
    """
    for every in (5, 0):
        lab("start", lab.write("late.py", script), GPU, f"--name={every}", f"--set=eval.every_steps={every}")
    assert lab.curve("5", "loss") == lab.curve("0", "loss")


def test_a_scripts_resume_takes_no_more_of_the_gpu_than_its_start(lab):
    script = """
        import espalier, torch
        run = espalier.connect(steps=4)
        model = torch.nn.Sequential(*(torch.nn.Linear(1024, 1024) for _ in range(15))).cuda()
        tables = [torch.zeros(1 << 20, device="cuda") for _ in range(15)]
        run.track(model=model, tables=tables)
        for step in run.steps():
            model[0].bias.data += 1
            tables[0] += model[0].bias[0].detach()
            run.log(loss=tables[0][0])
    """
    lab("start", lab.write("large.py", script), GPU, "--name=run", "--until=2")
    first = counts(lab, "python")["peak_bytes"]
    lab("resume", "run")
    assert 120e6 < counts(lab, "python")["peak_bytes"] <= first
    rises = [after - before for before, after in itertools.pairwise(lab.curve("run", "loss").values())]
    assert rises[2] - rises[1] == pytest.approx(1, abs=1e-4)


def test_tensors_that_a_script_has_replaced_come_back_on_the_gpu(lab):
    script = """
        import espalier, torch
        run = espalier.connect(steps=6)

        class Adopting(torch.nn.Module):
            def __init__(self):
                super().__init__()
                self.register_buffer("table", torch.zeros(2, device="cuda"))

            def load_state_dict(self, saved):
                self.table = saved["table"]

        def drifted(tensor):
            assert tensor.is_cuda
            return 0.9 * tensor + torch.randn_like(tensor)

        parts = {name: torch.zeros(3, device="cuda") for name in "ab"}
        state = run.track(x=torch.zeros(4, device="cuda"), parts=parts, module=Adopting())
        first = parts["b"]
        for _ in run.steps():
            state.x = drifted(state.x)
            parts.update(a=first, b=drifted(parts["b"]))
            state.module.table = drifted(state.module.table)
            run.log(x=state.x.sum(), b=parts["b"].sum(), table=state.module.table.sum())
    """
    lab.same_when_interrupted(lab.write("replacing.py", script), GPU, at=[3])


def test_the_module_has_code_for_each_generation():
    """A spill is a warning of the build, and in CI an error."""
    module = ROOT / "build/bin/libespalier-cuda.so"
    assert {b"75", b"80", b"90", b"100", b"120"} <= set(re.findall(rb"-arch sm_(\d+)", module.read_bytes()))


def test_shards_spread_over_gpus_of_one_model(lab):
    lab.environment["ESPALIER_FAKE_GPUS"] = ";".join([H100, H100, H100, "Tesla T4/7.5/15360"])
    words = ["start", "ppo-cartpole", *SMALL, "--set=compute.shards=4"]
    lab(*words, "--name=spread", "--device=cuda:0,1,2", "--until=128")
    assert "on cuda:0,1,2 " in lab("resume", "spread", "--until=224")
    assert counts(lab)["violations"] == 0
    lab.environment["ESPALIER_FAKE_GPUS"] = ";".join([H100, "Tesla T4/7.5/15360", H100])
    assert "on cuda:0,2 " in lab("resume", "spread")
    assert "Not exact" not in lab("log", "spread")
    lab(*words, "--name=alone", GPU, "--set=compute.path=eager")
    assert lab.digest("spread") == lab.digest("alone")
    assert lab.json("verify", "spread")["identical"]

    assert "GPUs of one model" in lab(*words, "--device=cuda:0,1", status=2)
    assert "but compute.shards is 1" in lab("start", "ppo-cartpole", "--device=cuda:0,2", status=2)
    assert "'dqn' uses one GPU" in lab("start", "dqn-cartpole", "--device=cuda:0,2", status=2)
