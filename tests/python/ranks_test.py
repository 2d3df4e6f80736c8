"""Scripts under the real torchrun, with gloo on the CPU."""

from pathlib import Path

import pytest
import torch
from conftest import HAS_CUDA, ROOT
from frameworks import SCRIPTS, causes, long, python, weights

SCRIPT = ROOT / "tests/python/distributed/data_parallel.py"
EVERY = ["--set=metrics.every_steps=1", "--set=checkpoint.keep_last=100", "--set=checkpoint.every_steps=0"]
QUIET = ["--set=eval.every_steps=0", "--set=checkpoint.keep_best=0"]


def torchrun(lab, ranks, *words):
    python(lab, "-m", "torch.distributed.run", "--standalone", f"--nproc_per_node={ranks}", *words)
    return weights(lab)


def survivors(lab):
    """The processes that still work in the lab's folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process.name] if (process / "cwd").readlink() == lab.folder else []
        except OSError:
            continue
    return found


def test_three_ranks_resume_with_the_bits_of_plain_torchrun(lab, elsewhere):
    # Only from three ranks on does the order of a sum depend on the buckets.
    lab("start", SCRIPT, "--nproc", 3, "--name", "base", "--until", 11, *EVERY, *QUIET)
    assert lab.steps("base") == [7, 11]  # The last rank alone has asked for the first.
    said = lab("resume", "base")
    assert "exact" not in said
    assert causes(lab, "base") == []
    assert weights(lab) == torchrun(elsewhere, 3, SCRIPT)
    assert set(lab.curve("base", "rank").values()) == {1.0}


@long
@pytest.mark.parametrize("use", ["", "fsdp", "zero", "hook tracked"])
def test_stops_change_no_digest_and_no_metric(lab, use):
    lab.same_when_interrupted(SCRIPT, "--nproc", 3, f"--set=use={use}", "--set=eval.every_steps=5", at=[1, 2, 10])
    assert causes(lab, "parts") == []
    assert "differ" not in lab("verify", "parts")


def test_shards_resume_exactly_and_export_as_one_model(lab, elsewhere):
    words = ["--set=use=fsdp", "--set=width=50", "--set=eval.every_steps=5"]
    lab("start", SCRIPT, "--nproc", 2, "--name", "base", "--until", 10, *words)
    lab("resume", "base")
    assert causes(lab, "base") == []
    lab("export", "base", "--format", "pt", "--out", "model.pt")
    exported, whole = (torch.load(lab.folder / name) for name in ("model.pt", "whole.pt"))
    assert list(exported) == sorted(whole)
    assert all(torch.equal(exported[name], whole[name]) for name in whole)
    elsewhere("start", SCRIPT, "--nproc", 2, "--name", "base", *words)
    assert lab.digest("base") == elsewhere.digest("base")


@pytest.mark.parametrize("use", ["trace", pytest.param("trace fsdp", marks=long)])
def test_another_number_of_ranks_goes_on_at_the_same_sample(lab, use):
    lab(
        "start",
        SCRIPT,
        "--nproc",
        2,
        "--name",
        "base",
        "--until",
        6,
        f"--set=use={use}",
        "--set=width=600",
        *EVERY,
        *QUIET,
    )
    assert "not exact: nproc was 2 and is now 3" in lab("resume", "base", "--nproc", 3, "--until", 12)
    seen = [int(number) for file in lab.folder.glob("seen-*.txt") for number in file.read_text().split()]
    assert sorted(seen) == list(range(120))
    # What is replicated is stored once.
    sizes = {each["step"]: each["bytes"] for each in lab.json("checkpoints", "base")}
    assert sizes[12] < 1.02 * sizes[6]


@pytest.mark.parametrize(
    ("fault", "words", "said"),
    [
        ("raise", [], ["Rank 1 failed: ValueError: a bad batch", "in misbehave"]),
        ("kill", [], ["Rank 1 was killed"]),
        ("hang", ["--set=script.hang_seconds=2"], ["Rank 1 hangs", "time.sleep(1000)"]),
        pytest.param("hang", ["--set=use=impatient"], ["Rank 1 hangs. Rank 0 has given up"], marks=long),
        pytest.param("freeze", ["--set=script.hang_seconds=2"], ["Rank 1 hangs", "does not answer"], marks=long),
    ],
)
def test_a_rank_that_dies_or_hangs_is_named_and_ends_them_all(lab, fault, words, said):
    lab("start", SCRIPT, "--nproc", 2, "--name", "base", f"--set=fault={fault}", *words, *EVERY, *QUIET, status=1)
    run = lab.json("show", "base")
    assert run["state"] == "failed"
    assert [each for each in said if each not in run["note"]] == []
    assert lab.steps("base") == [7]
    lab.wait(lambda: survivors(lab) == [])
    lab("check")


def test_the_children_of_a_killed_rank_end_with_it(lab):
    script = lab.walk("import subprocess", loop="subprocess.Popen(['sleep', '100'])\nos.kill(os.getpid(), 9)")
    lab("start", script, "--nproc", 1, status=1)
    lab.wait(lambda: survivors(lab) == [])


def test_no_rank_outlives_a_killed_engine(lab):
    lab.environment["PAUSE"] = "0.05"
    with lab.spawn("start", SCRIPT, "--nproc", 2, "--name", "base", "--set=steps=100000") as engine:
        lab.wait(lambda: any(run["step"] > 0 for run in lab.json("runs")))
        engine.kill()
    lab.wait(lambda: survivors(lab) == [])
    assert lab.json("show", "base")["state"] == "interrupted"


@long
@pytest.mark.parametrize(
    ("use", "cause"),
    [("static", "leave out static_graph"), ("fsdp accumulate", "had not reduced"), ("hook", "PowerSGDState")],
)
def test_what_cannot_be_restored_is_not_called_exact(lab, use, cause):
    lab("start", SCRIPT, "--nproc", 3, "--name", "base", "--until", 6, f"--set=use={use}")
    lab("resume", "base", "--until", 7)
    assert cause in causes(lab, "base")[0]


OWN_RANKS = """
import torch.distributed as dist, torch.multiprocessing as mp
{top}
def work(rank):
    dist.init_process_group("gloo", init_method="file://" + "{folder}/group", rank=rank, world_size=2)
    open("trained", "w")
if __name__ == "__main__":
    mp.spawn(work, nprocs=2)
"""


@pytest.mark.parametrize("top", ["import espalier\nrun = espalier.connect()", pytest.param("", marks=long)])
def test_a_script_that_spawns_its_own_ranks_is_refused_before_it_trains(lab, top):
    script = lab.write("spawns.py", OWN_RANKS.format(top=top, folder=lab.folder))
    assert "Start it with --nproc 2" in lab("start", script, status=1)
    assert not (lab.folder / "trained").exists()


MEETING = """
import os, espalier, torch.distributed as dist, torch.multiprocessing as mp
from torch.utils.data import DataLoader, DistributedSampler
run = espalier.connect(steps=4, spawn=False)
def meet(rank):
    if "WORLD_SIZE" in os.environ:
        os.environ.update(MASTER_ADDR="localhost", MASTER_PORT="1")
    dist.init_process_group("gloo")
if __name__ == "__main__":
    mp.spawn(meet, nprocs=1) if run.settings["spawn"] else meet(0)
    loader = DataLoader(range(8), sampler=DistributedSampler(range(8)))
    state = run.track(seen=[])
    for epoch in run.steps():
        loader.sampler.set_epoch(epoch)
        state.seen += [int(each) for each in loader]
"""


def test_a_script_that_names_a_port_and_sets_its_samplers_epoch_is_exact(lab):
    lab("start", lab.write("meets.py", MEETING), "--nproc", 1, "--name", "base", "--until", 3)
    assert "exact" not in lab("resume", "base")


@long
def test_a_script_that_could_never_meet_its_ranks_is_told_why(lab):
    script = lab.write("meets.py", MEETING)
    assert "Start it with --nproc N" in lab("start", script, status=1)
    assert "has started them already" in lab("start", script, "--nproc", 2, "--set=spawn=true", status=1)


def test_wrong_requests_are_refused_with_their_cause(lab):
    assert "at least 1, not '0'" in lab("start", lab.walk(), "--nproc", 0, status=2)
    assert "Only a script can have ranks" in lab("start", "ppo-cartpole", "--nproc", 2, status=2)
    assert "has to be a Slurm job" in lab("start", lab.walk(), "--nodes", 2, status=2)
    assert "No module named 'absent'. Install it" in lab("start", lab.walk("import absent"), "--nproc", 2, status=1)


@pytest.mark.skipif(not HAS_CUDA, reason="This build has no CUDA module.")
def test_each_rank_gets_a_gpu_of_one_model(lab):
    lab.launcher = [ROOT / "tests/gpu/emulate"]
    lab.environment.pop("CUDA_VISIBLE_DEVICES", None)
    lab.environment["ESPALIER_FAKE_GPUS"] = "Tesla T4/7.5/15360;NVIDIA A10/8.6/23028;Tesla T4/7.5/15360"
    line = "sees {os.environ['CUDA_VISIBLE_DEVICES']} as {run.rank} of {run.world_size}"
    script = lab.walk(end=f'print(f"{line}")')
    assert "sees 0,2 as 1 of 2" in lab("start", script, "--nproc", 2, "--name", "pair")
    assert lab.json("show", "pair")["device"] == "cuda:0,2"
    assert "fewer of one model" in lab("start", script, "--nproc", 3, "--set=script.python=" + shim(lab), status=2)
    assert "each GPU once" in lab("start", script, "--device", "cuda:0,0", status=2)
    assert "a shard of its own" in lab("start", "ppo-cartpole", "--device", "cuda:0,2", status=2)


def shim(lab):
    """An interpreter that fails at once, for a refusal that needs no answer from the script."""
    path = lab.write("no-python", "#!/bin/sh\nexit 1\n")
    path.chmod(0o755)
    return str(path)


@long
@pytest.mark.parametrize("script", ["with_lightning.py", "with_transformers.py"])
def test_an_unchanged_framework_resumes_exactly_on_three_ranks(lab, script):
    lab.same_when_interrupted(SCRIPTS / script, "--nproc", 3, at=[2, 5])
    assert causes(lab, "parts") == []
    assert "not exact: nproc was 3 and is now 2" in lab("fork", "parts@5", "--nproc", 2)


@long
def test_a_script_without_a_framework_is_recorded_from_rank_0(lab):
    script = lab.write(
        "own_loop.py",
        """
        import torch, torch.distributed as dist
        from torch.utils.tensorboard import SummaryWriter
        dist.init_process_group("gloo")
        writer = SummaryWriter() if dist.get_rank() == 0 else None
        for step in range(1, 6):
            total = torch.ones(1)
            dist.all_reduce(total)
            if writer:
                writer.add_scalar("total", total.item(), step)
        """,
    )
    lab("start", script, "--nproc", 2, "--name", "base")
    assert lab.curve("base", "total") == dict.fromkeys(range(1, 6), 2.0)
