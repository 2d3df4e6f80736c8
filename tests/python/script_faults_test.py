"""Each fault fails its run alone, names the cause and keeps the last checkpoint."""

import signal
import sys
from pathlib import Path

import pytest

LATE = "if step == 35 and not os.path.exists('fixed'): "
NAP = "import subprocess; nap = subprocess.Popen(['sleep', '600'])"
TELL = "open('tmp', 'w').write(f'{os.getpid()} {nap.pid}'); os.rename('tmp', 'pids')"


def alive(lab):
    def runs(process):
        try:
            return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    return [process for process in (lab.folder / "pids").read_text().split() if runs(process)]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("raise ValueError('bad batch')", ["ValueError: bad batch", "line 10, in <module>"]),
        ("import ctypes; ctypes.string_at(0)", ["Segmentation fault", "line 10 in <module>"]),
        ("os.kill(os.getpid(), 9)", ["killed", "memory"]),
        ("sys.exit(3)", ["status 3"]),
        ("os._exit(0)", ["before its state could be saved"]),
        ("os.write(3, b'\\xff' * 99)", ["channel"]),
        ("run.log(text='x')", ["Only numbers can be logged"]),
    ],
)
def test_a_fault_in_mid_run(lab, fault, words):
    lab("start", lab.walk(loop=LATE + fault), status=1)
    shown = lab.json("show", "walk")
    assert shown["state"] == "failed"
    for expected in words:
        assert expected in shown["note"]
    assert lab.steps("walk")[-1] == 30
    lab.write("fixed", "")
    lab("resume", "walk")
    lab("start", "walk.py", "--name", "sound")
    assert (lab.digest("walk"), lab.metrics("walk")) == (lab.digest("sound"), lab.metrics("sound"))


def test_the_metrics_up_to_an_exception_are_kept(lab):
    lab("start", lab.walk(loop=LATE + "1 / 0"), status=1)
    assert max(lab.curve("walk", "loss")) == 35


@pytest.mark.parametrize(
    ("top", "words"),
    [("def (", "SyntaxError"), ("import torhc", "No module named 'torhc'. Install it"), ("time.sleep(600)", "line 4")],
)
def test_a_fault_before_connect_is_mended_by_a_resume(lab, top, words):
    script = lab.walk(top=top)
    assert words in lab("start", script, "--set", "rate=0.25", "--set", "script.connect_seconds=1", status=1)
    assert words in lab("log", "walk")
    lab.walk()
    lab("resume", "walk", "--set", "script.connect_seconds=300")
    lab("start", script, "--name", "sound", "--set", "rate=0.25")
    assert (lab.digest("walk"), lab.metrics("walk")) == (lab.digest("sound"), lab.metrics("sound"))


def test_a_missing_interpreter_folder_or_script(lab):
    lab("start", lab.walk(), "--until", 20)
    assert "/no/python cannot be run" in lab("resume", "walk", "--set", "script.python=/no/python", status=1)
    mended = ["--set", f"script.python={sys.executable}"]
    assert "/no/folder does not exist" in lab("resume", "walk", *mended, "--set", "script.folder=/no/folder", status=1)
    assert "not exact" not in lab("resume", "walk", "--set", "script.folder=.")
    assert "There is no script" in lab("start", "gone.py", status=2)


def test_a_script_that_has_only_some_of_the_added_lines(lab):
    assert "without calling espalier.connect()" in lab("start", lab.write("a.py", "import espalier"), status=2)
    assert not lab.workspace.exists()
    assert "without a loop" in lab("start", lab.write("b.py", "import espalier; espalier.connect()"), status=1)


def test_state_that_cannot_be_saved_or_is_stale_fails_at_once(lab):
    script = "import espalier\nrun = espalier.connect()\ncount = {}\nrun.track(count=count)\nfor _ in run.steps(): {}"
    assert "cannot be saved" in lab("start", lab.write("a.py", script.format("(x for x in [])", "pass")), status=1)
    assert "state.count" in lab("start", lab.write("b.py", script.format("0", "count += 0.5")), status=1)


def test_a_hang_on_stop(lab):
    script = lab.walk(loop=f"{LATE}{NAP}; {TELL}; time.sleep(600)")
    with lab.spawn("start", script, "--set", "script.stop_seconds=0.2") as training:
        lab.wait((lab.folder / "pids").exists)
        printed = lab("stop", "walk", status=1)
        assert training.wait() == 1
    assert "did not stop" in printed
    assert "line 10 in <module>" in printed
    assert lab.steps("walk")[-1] == 30
    lab.wait(lambda: not alive(lab))


def test_a_hang_after_the_save_loses_nothing(lab):
    script = lab.walk(top="import threading; threading.Thread(target=time.sleep, args=(600,)).start()")
    assert "did not exit cleanly" in lab("start", script, "--until", 15, "--set", "script.stop_seconds=0.2")
    assert (lab.json("show", "walk")["state"], lab.steps("walk")[-1]) == ("stopped", 15)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_its_run(lab, number):
    script = lab.walk(loop=f"if step == 35: {NAP}; {TELL}\nif step > 35: time.sleep(0.01)")
    with lab.spawn("start", script, "--set", "steps=1M", "--set", "checkpoint.every_steps=10") as training:
        lab.wait((lab.folder / "pids").exists)
        assert len(alive(lab)) == 2
        training.send_signal(number)
    lab.wait(lambda: not alive(lab))
    assert lab.json("show", "walk")["state"] == ("interrupted" if number == signal.SIGKILL else "stopped")
    assert lab.steps("walk")[-1] >= (20 if number == signal.SIGKILL else 36)


def test_a_sigterm_to_the_script_saves_first(lab):
    lab("start", lab.walk(loop="if step == 35: os.kill(os.getpid(), 15)"))
    assert (lab.json("show", "walk")["state"], lab.steps("walk")[-1]) == ("stopped", 36)


def test_a_flood_of_output_keeps_its_beginning_and_its_end(lab):
    loop = "sys.stdout.buffer.write(b'\\xff\\0x' * 700_000)"
    lab("start", lab.walk(top="print('first')", loop=loop, end="print('\\n1%\\r\\x1b[32m100%\\x1b[0m last')"))
    log = lab("log", "walk")
    assert "\nfirst\n" in log
    assert "of output left out" in log
    assert "\n100% last\n" in log
    assert (lab.workspace / "catalog.sqlite").stat().st_size < 5_000_000


def test_the_channel_does_not_reach_the_scripts_children(lab):
    child = "import os; print('child', sorted(os.listdir('/proc/self/fd')), os.environ.get('ESPALIER_CHANNEL'))"
    script = lab.walk(end=f"import subprocess; subprocess.run([sys.executable, '-c', {child!r}], close_fds=False)")
    # The fourth is the listing's own.
    assert "child ['0', '1', '2', '3'] None" in lab("start", script)
