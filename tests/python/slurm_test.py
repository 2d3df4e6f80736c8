import re
import signal
import tempfile
from pathlib import Path

import pytest
from conftest import CLI, ROOT
from private_slurm import Slurm, why_not

SHORT = ["ppo-cartpole", "--set", "steps=40960"]
# It has a replay memory, and is slow enough for a local run to catch up with it soon.
ENDLESS = ["dqn-cartpole", "--set", "steps=1e9", "--set", "checkpoint.every_seconds=0"]
SLOW = "time.sleep(float(os.environ.get('PAUSE', 0)))"


@pytest.fixture(scope="module")
def cluster():
    if reason := why_not():
        pytest.skip(reason)
    # A socket's path has to be short.
    with tempfile.TemporaryDirectory() as folder:
        started = Slurm(Path(folder))
        yield started
        started.close()


@pytest.fixture
def slurm(cluster, lab):
    lab.environment = {name: value for name, value in lab.environment.items() if not name.startswith("SLURM")}
    lab.environment["PATH"] = f"{cluster.programs}:{lab.environment['PATH']}"
    lab.environment["TMPDIR"] = str(lab.write("node/.keep", "").parent)
    lab.shared = lab.folder / "shared %j $(touch pwned) 'x'"
    lab.shared.mkdir()
    lab.there = ["--device", "slurm", "--shared", lab.shared]
    yield cluster
    cluster.bring_up()
    cluster("scancel", "--me")
    cluster.wait(lambda: not cluster("squeue", "--noheader"))


def submit(lab, *words):
    return re.search(r"is Slurm's job (\d+)", lab(*words, *lab.there, "--detach"))[1]


def until(lab, slurm, name, condition):
    return slurm.wait(lambda: run if condition(run := lab.json("show", name)) else None)


def advance(lab, slurm, name):
    step = until(lab, slurm, name, lambda run: run["state"] == "running")["step"]
    until(lab, slurm, name, lambda run: run["step"] > step)


def assert_same_as_local(lab, name, *words):
    lab.environment.pop("PAUSE", None)
    lab("start", *words, "--name", "local", "--until", lab.json("show", name)["step"])
    assert lab.metrics("local") != []
    assert lab.metrics(name) == lab.metrics("local")
    assert lab.digest(name) == lab.digest("local")
    lab("check")


def test_start_resume_and_fork_are_exact_and_a_name_stays_text(lab, slurm):
    name = "a $(touch pwned); `touch pwned` 'b' \"c\" %j JobState=FAILED"
    told = lab("start", *SHORT, "--name", name, "--until", 10240, *lab.there, "--partition", "main", "--time", "10")
    assert (
        slurm("squeue", "--states=all", "--noheader", "--format=%j", "--jobs", re.search(r"job (\d+)", told)[1])
        == name + "\n"
    )
    assert "stopped at step 10,240" in told
    lab("resume", name, "--until", 20480, *lab.there, "--sbatch=--comment='two words'")
    lab("fork", name, "--name", "fork", *lab.there)
    assert_same_as_local(lab, "fork", *SHORT)
    assert list(lab.shared.iterdir()) == []
    assert not [*lab.folder.rglob("pwned"), *slurm.folder.rglob("pwned")]


@pytest.mark.parametrize(
    ("lender", "borrower"),
    [
        ("ppo-cartpole", ["ppo-cartpole", "--set", "init.from=lender@last", "--set", "init.load=actor"]),
        ("selfplay-connect4", ["selfplay-connect4", "--set", "selfplay.opponent=lender"]),
        ("dqn-cartpole", ["bcq-cartpole", "--set", "data.path=run:lender"]),
    ],
)
def test_a_checkpoint_that_a_setting_names_goes_along(lab, slurm, lender, borrower):
    lab("start", lender, "--name", "lender", "--until", 600, "--set", "seed=5")
    lab("start", *borrower, "--name", "a", "--until", 200, *lab.there)
    lab("start", *borrower, "--name", "local", "--until", 200)
    assert lab.digest("a") == lab.digest("local")
    assert "identical" in lab("verify", "a")


def test_a_refusal_is_in_slurms_words_and_changes_nothing(lab, slurm):
    lab("start", *SHORT, *lab.there, "--partition", "nowhere", status=2)
    assert not lab.workspace.exists()
    lab("start", *SHORT, "--name", "a", "--until", 2048)
    lab.write("sweep.toml", 'recipe = "ppo-cartpole"\nmethod = "grid"\n[space]\nseed = [1, 2]')
    before = lab.json("runs")
    for words in (["start", *SHORT], ["resume", "a"], ["sweep", "sweep.toml"]):
        assert "invalid partition specified: nowhere" in lab(*words, *lab.there, "--partition", "nowhere", status=2)
    assert "Invalid generic resource" in lab("fork", "a", *lab.there, "--sbatch=--gres=gpu:1", status=2)
    assert "unrecognized option" in lab("fork", "a", *lab.there, "--sbatch=--nonsense", status=2)
    assert "need --device slurm" in lab("fork", "a", "--partition", "main", status=2)
    assert (lab.json("runs"), lab.json("sweeps"), list(lab.shared.iterdir())) == (before, [], [])


def test_a_cluster_without_gres_takes_a_job_that_wants_a_gpu(lab, slurm):
    said = lab("start", *SHORT, *lab.there, "--gpus", 1, "--detach", "--name", "a")
    assert ("does not count GPUs" in said, "is Slurm's job" in said) == (True, True)
    lab.wait(lambda: lab.json("show", "a")["state"] in ("failed", "finished"))


def test_a_preempted_job_is_requeued_and_ends_in_the_digest_of_a_local_run(lab, slurm):
    job = submit(lab, "start", *ENDLESS, "--name", "a")
    advance(lab, slurm, "a")
    slurm("sbatch", "--partition=urgent", "--cpus-per-task=4", "--wrap=true")
    slurm.wait(lambda: slurm.field(job, "Restarts") == "1")
    until(lab, slurm, "a", lambda run: len(run["segments"]) == 2)
    advance(lab, slurm, "a")
    assert "is stopped" in lab("stop", "a")
    slurm.wait(lambda: slurm.field(job, "JobState") == "COMPLETED")
    assert_same_as_local(lab, "a", *ENDLESS)


def test_scripts_go_on_exactly_after_the_time_limit_and_after_a_preemption_that_cancels(lab, slurm):
    script = [lab.walk(loop=SLOW), "--set", "steps=100000"]
    lab.environment["PAUSE"] = "0.02"
    job = submit(lab, "start", *script, "--name", "a", "--time", "1", "--partition", "harsh")
    slurm.wait(lambda: slurm.field(job, "Restarts") == "1")
    until(lab, slurm, "a", lambda run: len(run["segments"]) == 2)
    advance(lab, slurm, "a")
    slurm("sbatch", "--partition=urgent", "--cpus-per-task=4", "--wrap=true")
    until(lab, slurm, "a", lambda run: len(run["segments"]) == 3)
    advance(lab, slurm, "a")
    slurm("scancel", job)
    assert until(lab, slurm, "a", lambda run: run["state"] == "stopped")["note"] == f"Job {job} was cancelled in Slurm."
    lab("resume", "a", "--until", lab.json("show", "a")["step"] + 10)
    assert_same_as_local(lab, "a", *script)


def test_stop_cancels_a_job_that_waits_and_a_hangup_does_not(lab, slurm):
    for number, name, state in ((signal.SIGHUP, "a", "queued"), (signal.SIGINT, "b", "stopped")):
        with lab.spawn("start", *SHORT, "--name", name, *lab.there, "--sbatch=--begin=now+1hour") as process:
            assert "is Slurm's job" in process.stderr.readline()
            process.send_signal(number)
            assert process.wait(timeout=60) == 0, (name, process.stderr.read())
        assert lab.json("show", name)["state"] == state
    assert len(slurm("squeue", "--noheader").splitlines()) == 1
    assert "is stopped, at step 0" in lab("stop", "a")
    assert slurm("squeue", "--noheader") == ""
    lab("resume", "a")
    assert_same_as_local(lab, "a", *SHORT)


def test_a_job_that_died_says_why(lab, slurm):
    told = lab("start", *SHORT, *lab.there, "--program", "/nowhere/espalier-cli", status=1)
    assert "Its exit status was 127" in told and "/nowhere/espalier-cli: not found" in told
    assert "ZeroDivisionError" in lab("start", lab.walk(loop="1 / (step - 5)"), *lab.there, status=1)
    job = submit(lab, "start", *ENDLESS, "--name", "a", "--set", "checkpoint.every_steps=2000")
    slurm.wait(lambda: lab.steps("a"))
    slurm("scancel", "--batch", "--signal=11", job)
    assert "It was killed by signal 11" in until(lab, slurm, "a", lambda run: run["state"] == "failed")["note"]
    lab("resume", "a", "--until", lab.steps("a")[-1] + 1000)
    assert_same_as_local(lab, "a", *ENDLESS)


def test_a_controller_that_is_down_fails_nothing(lab, slurm):
    submit(lab, "start", lab.walk(loop="while step == 50 and not os.path.exists('go'): time.sleep(0.1)"), "--name", "a")
    until(lab, slurm, "a", lambda run: run["state"] == "running")
    slurm.take_down()
    assert until(lab, slurm, "a", lambda run: "Slurm cannot be reached" in (run["note"] or ""))["state"] == "running"
    lab.write("go", "")
    assert until(lab, slurm, "a", lambda run: run["state"] != "running")["state"] == "finished"


def test_a_population_ends_as_it_does_here(lab, slurm):
    lab.write(
        "sweep.toml",
        """
        recipe = "ppo-cartpole"
        method = "pbt"
        runs = 4
        every_steps = 4096
        [set]
        steps = 8192
        [space]
        "optimizer.lr" = { min = 1e-5, max = 1e-2, log = true }
        """,
    )
    slurm("scontrol", "update", "PartitionName=main", "State=DOWN")
    with lab.spawn("sweep", "sweep.toml", "--name", "there", *lab.there) as process:
        try:
            slurm.wait(lambda: len(slurm("squeue", "--noheader").splitlines()) == 4)
        finally:
            process.terminate()
    # The jobs outlive a shutdown here, and the sweep takes them up again.
    assert [run["state"] for run in lab.json("runs")] == ["queued"] * 4
    slurm("scontrol", "update", "PartitionName=main", "State=UP")
    lab("resume", "--interrupted")
    slurm.wait(lambda: lab.json("sweeps")[0]["state"] != "running")
    assert {run["host"].split()[0] for run in lab.json("runs")} == {"Slurm"}
    lab("sweep", "sweep.toml", "--name", "here")

    def outcome(name):
        members = lab.json("sweeps", name)
        return [(each["score"], each["settings"], each["ended"] or lab.digest(each["name"])) for each in members]

    assert len(outcome("here")) > 4
    assert outcome("there") == outcome("here")


def test_ranks_span_two_nodes_through_a_preemption(lab, slurm):
    words = [
        ROOT / "tests/python/distributed/data_parallel.py",
        "--set=steps=100000",
        "--set=checkpoint.every_steps=10",
    ]
    job = submit(lab, "start", *words, "--name", "wide", "--nproc", 1, "--nodes", 2, "--partition", "pair")
    slurm.wait(lambda: lab.steps("wide"))
    assert slurm.field(job, "NodeList") == "left,right"
    slurm("sbatch", "--partition=urgent-pair", "--nodes=2", "--exclusive", "--wrap=sleep 1")
    until(lab, slurm, "wide", lambda run: len(run["segments"]) > 1 and run["step"] > run["segments"][-1]["start_step"])
    lab("stop", "wide")
    run = lab.json("show", "wide")
    assert (run["state"], [each["inexact"] for each in run["segments"] if each["inexact"]]) == ("stopped", [])
    assert_same_as_local(lab, "wide", *words, "--nproc", 2)


def test_a_login_node_is_reached_over_ssh(lab, slurm):
    # The real server cannot reach this cluster's namespaces, so a shell stands in for it.
    lab.write("bin/ssh", "#!/bin/sh\nexec sh\n").chmod(0o755)
    lab.environment["PATH"] = f"{lab.folder / 'bin'}:{Path(CLI).parent}:{lab.environment['PATH']}"
    address = f"--device=ssh://login{lab.folder}/cluster?device=slurm"
    assert "invalid partition" in lab("start", *SHORT, address, "--partition=nowhere", status=2)
    lab("start", *SHORT, "--name", "far", "--until", 10240, address, "--partition=harsh")
    lab("resume", "far")
    assert slurm("squeue", "--states=all", "--noheader", "--name=far,far-2", "--format=%P").split() == ["harsh"] * 2
    assert lab.json("checkpoints", "far")[-1]["only_on"] == f"ssh://login{lab.folder}/cluster"
    lab("export", "far", "--format", "pt", "--out", "far.pt")
    assert_same_as_local(lab, "far", *SHORT)
