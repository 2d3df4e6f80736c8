"""The one queue that several shells and workspaces share."""

import contextlib
import os
import shutil
import signal

import pytest

# Each run takes all of the CPU's slots.
WHOLE = f"--set=threads={max(len(os.sched_getaffinity(0)), 2)}"
ENDLESS = [WHOLE, "--set=steps=1000000", "--set=metrics.every_steps=1"]
SLOW = "time.sleep(float(os.environ.get('PAUSE', 0.005)))"


@pytest.fixture
def shells(lab, elsewhere):
    """Starts runs in the foreground of shells of their own, each once the one before is in the queue."""
    elsewhere.environment["ESPALIER_QUEUE"] = lab.environment["ESPALIER_QUEUE"]
    with contextlib.ExitStack() as stack:

        def start(where, name, script, *words):
            process = stack.enter_context(where.spawn("start", script, "--name", name, *words))
            stack.callback(process.kill)
            assert f"'{name}'" in process.stderr.readline()
            return process

        yield start


def queue(lab):
    return {row["name"]: row["position"] for row in lab.json("queue")}


def trains(lab, name):
    lab.wait(lambda: (run := lab.json("show", name))["state"] == "running" and run["step"] > 0)


def test_workspaces_share_the_slots_in_an_order_that_can_be_changed(lab, elsewhere, shells):
    lab.environment["SECRET"] = "hunter2-hunter2"
    script = lab.walk(loop=SLOW)
    first = shells(lab, "first", script, *ENDLESS)
    second = shells(elsewhere, "second", script, *ENDLESS)
    third = shells(lab, "third", script, *ENDLESS)
    fourth = shells(lab, "fourth", script, *ENDLESS)
    trains(lab, "first")
    assert lab.json("queue")[:2] == [
        {"name": "first", "state": "running", "device": "cpu", "position": None},
        {"name": "third", "state": "queued", "device": "cpu", "position": 2},
    ]
    assert not any(b"hunter2" in file.read_bytes() for file in (lab.folder / "queue").iterdir())
    assert "does not wait" in lab("queue", "move", "first", 2, status=2)
    assert "counted from 1" in lab("queue", "move", "third", 0, status=2)
    lab("queue", "move", "fourth", 1)
    assert (queue(lab), queue(elsewhere)) == ({"first": None, "fourth": 1, "third": 3}, {"second": 2})

    # A waiting run that is stopped leaves at once, and a suspended shell keeps nobody waiting.
    lab("stop", "fourth")
    assert fourth.wait(timeout=60) == 0
    second.send_signal(signal.SIGSTOP)
    first.kill()
    trains(lab, "third")
    assert lab.json("show", "first")["state"] == "interrupted"
    second.send_signal(signal.SIGCONT)

    # The members make their files anew at once, so the folder has to vanish in one step.
    shutil.rmtree((lab.folder / "queue").rename(lab.folder / "lost"))
    elsewhere.wait(lambda: queue(elsewhere) in ({"second": 1}, {"second": None}))
    third.send_signal(signal.SIGINT)
    assert third.wait(timeout=60) == 0
    trains(elsewhere, "second")


def test_run_now_takes_a_place_and_gives_it_back_exactly(lab, elsewhere, shells):
    script = lab.walk(loop=SLOW)
    long = shells(lab, "long", script, *ENDLESS)
    trains(lab, "long")
    shells(lab, "patient", script, *ENDLESS)
    urgent = shells(elsewhere, "urgent", script, *ENDLESS)
    assert "at the front of the queue: long" in elsewhere("queue", "now", "urgent")
    assert queue(lab) == {"long": 1, "patient": 2}
    elsewhere("stop", "urgent")
    assert urgent.wait(timeout=60) == 0
    saved = lab.steps("long")[-1]
    lab.wait(lambda: lab.json("show", "long")["step"] > saved)
    lab("stop", "patient")
    lab("stop", "long")
    assert "has given way" in long.communicate(timeout=60)[1]
    run = lab.json("show", "long")
    assert [segment["inexact"] for segment in run["segments"]] == [None, None]
    lab.environment["PAUSE"] = "0"
    lab("start", script, "--name", "straight", "--until", run["step"], *ENDLESS)
    assert (lab.metrics("long"), lab.digest("long")) == (lab.metrics("straight"), lab.digest("straight"))


@pytest.mark.parametrize(
    ("top", "loop", "cause"),
    [
        ("total = 0.0", "total += random.random()\nstate.position += total", "total"),
        ("", "", "walk.py has changed since the run began"),
    ],
)
def test_a_run_that_would_not_resume_exactly_is_never_displaced(lab, shells, top, loop, cause):
    script = lab.walk(top=top, loop=f"{SLOW}\n{loop}")
    shells(lab, "fragile", script, *ENDLESS)
    trains(lab, "fragile")
    if not top:
        script.write_text(script.read_text() + "# An edit.\n")
    shells(lab, "urgent", script, *ENDLESS)
    assert f"'fragile' would not resume exactly: {cause}" in lab("queue", "now", "urgent", status=1)
    assert cause in lab("queue", "now", "urgent", status=2)
    assert queue(lab) == {"fragile": None, "urgent": 1}
    assert len(lab.json("show", "fragile")["segments"]) == 1


def test_a_queue_that_cannot_be_used_keeps_no_run_from_training(lab):
    lab.environment["ESPALIER_QUEUE"] = str(lab.write("a file", ""))
    assert "runs of other processes are not counted" in lab("start", lab.walk())
    assert lab.json("runs")[0]["state"] == "finished"


def test_a_late_import_that_is_edited_while_its_run_gives_way_is_not_called_exact(lab, shells):
    late = lab.write("late.py", "GAIN = 1\n")
    script = lab.walk(loop=SLOW)
    script.write_text(script.read_text().replace("state = ", "import late\nstate = ", 1))
    displaced = shells(lab, "long", script, *ENDLESS)
    trains(lab, "long")
    shells(lab, "urgent", script, *ENDLESS)
    lab("queue", "now", "urgent")
    late.write_text("GAIN = 2\n")
    lab("stop", "urgent")
    assert "changed while the run was queued" in displaced.communicate(timeout=60)[1]
    assert "late.py has changed" in lab("resume", "long", "--until", lab.steps("long")[-1] + 1)


def test_a_run_whose_environment_was_edited_is_never_displaced(lab, shells):
    source = "import gymnasium\nfrom gymnasium.envs.classic_control import CartPoleEnv\nclass Own(CartPoleEnv): pass\n"
    module = lab.write("own.py", source + "gymnasium.register('Own-v0', Own, max_episode_steps=20)\n")
    shells(lab, "fragile", "ppo-cartpole", WHOLE, "--set=steps=1e9", "--set=env.id=gymnasium:own:Own-v0")
    trains(lab, "fragile")
    module.write_text(module.read_text() + "# An edit.\n")
    shells(lab, "urgent", lab.walk(), WHOLE)
    assert "the environment ran with" in lab("queue", "now", "urgent", status=1)


def test_a_run_whose_library_was_edited_is_never_displaced(lab, elsewhere, shells):
    module = elsewhere.write("library.py", "GAIN = 1")
    lab.environment["PYTHONPATH"] = str(elsewhere.folder)
    shells(lab, "fragile", lab.walk(top="import library", loop=SLOW), *ENDLESS)
    trains(lab, "fragile")
    module.write_text("GAIN = 22")
    shells(lab, "urgent", "walk.py", WHOLE)
    assert "library.py has changed since the run began" in lab("queue", "now", "urgent", status=1)
