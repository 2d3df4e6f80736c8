"""The program stays alive and truthful under what a shell, a service manager or a cluster does to it."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import CLI

STATFS = """
#include <sys/vfs.h>
#include <stdlib.h>
#include <string.h>
int statfs(const char* path, struct statfs* out) { memset(out, 0, sizeof *out); out->f_type = 0x6969; return 0; }
int gethostname(char* out, size_t size) { strncpy(out, getenv("MACHINE"), size); return 0; }
"""


def under(lab, shell):
    """Runs the program from a line of shell, in which "$@" stands for it."""
    lab.launcher = ["bash", "-c", shell, "bash"]


def test_a_script_runs_with_the_standard_descriptors_closed(lab):
    under(lab, '"$@" <&- >&- 2>&-')
    lab("start", lab.walk(loop="print(step)"))
    lab.launcher = []
    assert lab.json("show", "walk")["state"] == "finished"


@pytest.mark.parametrize("limit", range(5, 30, 2))
def test_too_few_descriptors_are_named(lab, limit):
    under(lab, f'ulimit -n {limit}; "$@" 2>&1 || true')
    said = lab("start", lab.walk(), "--set=steps=2").lower()
    assert "finished" in said or "too many open files" in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".".join("a" * 300_000) + "=1", "more than 32 parts"),
        ("[" + ".".join(["'a'"] * 200_000) + "]", "more than 32 parts"),
        ("a = {" + ".".join("a" * 300_000) + "=1}", "more than 32 parts"),
        ("[=a]", "line 2: this is not valid TOML"),
        ("a = " + "[" * 300_000, "not valid TOML"),
        ("[" + "a" * 400_000 + "]\n" + "".join(f"k{i}=1\n" for i in range(50_000)), "longer than 1,000 bytes"),
    ],
    ids=["key", "table", "inline", "typo", "array", "long"],
)
def test_a_recipe_past_a_limit_is_refused_within_little_memory_and_time(lab, text, cause):
    under(lab, 'ulimit -d 1000000 -t 20; exec "$@"')
    assert cause in lab("start", lab.write("deep.toml", f'trainer = "ppo"\n{text}'), status=2)


def test_users_text_does_not_act_on_the_terminal(lab):
    lab("start", lab.walk(loop="run.log(**{'k\\x9b2J': 1})"), "--set=script.env=A=\x1b[31m")
    lab("edit", "walk", "--tag", "\x1b[31mtag", "--notes", "note\x1b]0;title\a\rover")
    said = lab("show", "walk") + lab("runs") + lab("log", "walk") + lab("show", "\x1b[2J", status=2)
    assert "note\\u001b]0;title\\u0007" in said
    assert not set(said) & set("\x1b\a\x9b")
    assert lab.json("show", "walk")["tags"] == ["\x1b[31mtag"]


def test_ctrl_z_never_leaves_the_catalog_locked(lab):
    script = lab.walk(loop="print(step)")
    words = CLI, "start", script, "--set=steps=1e9", "--set=checkpoint.every_steps=2"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, env=lab.environment, process_group=0, **quiet) as process:
        try:
            lab.wait(lambda: lab.workspace.exists() and [run for run in lab.json("runs") if run["step"] > 0])
            for pause in range(100):
                process.send_signal(signal.SIGTSTP)
                assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
                locks = [line.split()[3:5] for line in Path("/proc/locks").read_text().splitlines()]
                assert ["WRITE", str(process.pid)] not in locks
                process.send_signal(signal.SIGCONT)
                time.sleep(pause / 10_000)
        finally:
            process.kill()


def test_a_network_disk_is_used_by_one_machine_at_a_time(lab):
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "nfs.so", lab.write("nfs.c", STATFS)], cwd=lab.folder, check=True)
    lab.environment |= {"LD_PRELOAD": str(lab.folder / "nfs.so"), "MACHINE": "login1"}
    assert "on a network disk (NFS)" in lab("start", lab.walk(loop="time.sleep(run.settings['crash'])"), "--until", 5)
    with lab.spawn("resume", "walk", "--set=crash=true") as training:
        try:
            lab.wait(lambda: lab.json("show", "walk")["state"] == "running")
            lab.environment["MACHINE"] = "login2"
            assert "and login1 has it open" in lab("runs", status=2)
        finally:
            training.terminate()
            training.communicate()
    assert lab.json("show", "walk")["state"] == "stopped"
