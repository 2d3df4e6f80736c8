"""A script gets what a built-in trainer gets."""

import json
import shutil
import struct
import subprocess
import sys

import espalier
import pytest
from conftest import CLIENT

PICTURE = "run.log_image('view/a', [[step % 256, 0], [0, 255]])"


def test_a_resume_is_exact_and_leaves_no_trace_in_the_metrics(lab):
    lab.same_when_interrupted(lab.walk(), "--set", "metrics.every_steps=7", at=[0, 1, 33, 99])
    assert list(lab.curve("whole", "loss"))[:3] == [7, 14, 21]


def test_a_fork_retraces_its_parent_until_a_setting_changes(lab):
    lab("start", lab.walk(), "--set", "checkpoint.keep_last=99")
    lab("fork", "walk@50", "--name", "same")
    lab("fork", "walk@50", "--name", "still", "--set", "rate=0")
    lab("fork", "walk@50", "--name", "reseeded", "--set", "seed=2")
    assert lab.digest("same") == lab.digest("walk") != lab.digest("reseeded")
    assert lab.curve("still", "loss")[100] == lab.curve("walk", "loss")[50] == lab.curve("reseeded", "loss")[50]


def test_retention_keeps_the_last_and_the_best(lab):
    lab("start", lab.walk(), "--set", "checkpoint.keep_last=2")
    assert lab.steps("walk") == [10, 90, 100]


def test_the_defaults_become_typed_settings(lab):
    script = lab.write(
        "kinds.py",
        """
        import espalier, pathlib
        run = espalier.connect(steps=1, lr=0.1, layers=2, decay=0, clip=None, tag=" 'a' ", sizes=(1, 2),
                               betas=(0.9, 0.99), data=pathlib.Path("d"), model={"bias": True})
        print(*(repr(run.settings[key]) for key in "lr layers decay clip tag sizes betas data model".split()), sep="|")
        for _ in run.steps():
            pass
        """,
    )
    assert {row["key"]: row["value"] for row in lab.json("settings", script)}["model.bias"] is True
    assert "0.1|2|0|None|\" 'a' \"|(1, 2)|(0.9, 0.99)|PosixPath('d')|{'bias': True}" in lab("start", script)
    changes = ["lr=1", "layers=1k", "decay=1e-2", "clip=0.5", "tag=7", "sizes=3,4", "betas=(0.5, 0.6)", "model.bias=no"]
    printed = lab("start", script, *(word for change in changes for word in ("--set", change)))
    assert "1.0|1000|0.01|0.5|'7'|(3, 4)|(0.5, 0.6)|PosixPath('d')|{'bias': False}" in printed
    assert "Did you mean 'layers'" in lab("start", script, "--set", "layer=3", status=2)
    assert "layers must be a whole number" in lab("start", script, "--set", "layers=2.5", status=2)
    assert len(lab.json("runs")) == 2


def test_intervals_follow_the_steps_unless_they_are_set(lab):
    lab("start", lab.walk(), "--set", "steps=50k", "--set", "eval.every_steps=7", "--until", 1)
    settings = lab.json("show", "walk")["settings"]
    assert [settings[key + ".every_steps"] for key in ("metrics", "eval", "checkpoint")] == [50, 7, 5000]


def test_arguments_folder_and_variables_arrive_as_typed(lab):
    name = "a b'c\"d $(touch hit);é/tr ain.py"
    script = lab.walk(name=name, end="print(sys.argv[1:], os.getcwd(), os.environ['NOTE'], sep='\\n')")
    settings = ["--set", f"script.folder={script.parent}", "--set", "script.env=NOTE='x `touch hit` $HOME'"]
    lab("start", name, "--name", "odd", "--until", 5, *settings, "--", "--flag", "two words", "", "it's; touch hit")
    printed = lab.run("resume", "odd")[0].splitlines()
    assert printed == [str(["--flag", "two words", "", "it's; touch hit"]), str(script.parent), "x `touch hit` $HOME"]
    assert not list(lab.folder.rglob("hit"))
    assert "does not close" in lab("start", name, "--set", "script.args='a", status=2)


def test_a_recipe_names_a_script_from_its_own_folder(lab):
    lab.walk(name="project/walk.py", end="print(os.getcwd())")
    lab.write("project/slow.toml", 'trainer = "script"\nrate = 0.25\n[script]\npath = "walk.py"\n')
    assert str(lab.folder / "project") in lab.run("start", "project/slow.toml")[0]
    assert lab.json("show", "slow")["settings"]["rate"] == 0.25
    lab.write("project/typo.toml", 'trainer = "script"\nrat = 0.25\n[script]\npath = "walk.py"\n')
    assert "typo.toml, line 2" in lab("start", "project/typo.toml", status=2)


def test_a_run_on_the_cpu_sees_no_gpu(lab):
    lab.environment["CUDA_VISIBLE_DEVICES"] = "0,1"
    script = lab.walk(end="print(repr(os.environ['CUDA_VISIBLE_DEVICES']), run.device, os.environ['OMP_NUM_THREADS'])")
    assert "'' cpu 2" in lab("start", script, "--device", "cpu", "--set", "threads=2")


def test_a_logged_evaluation_is_saved_with_the_state_that_earned_it(lab):
    loop = "if step % 7 == 0: run.log({'eval/score': -abs(step - 42)})\nif step == 62: run.checkpoint()"
    settings = ["--set", "checkpoint.best_metric=eval/score", "--set", "checkpoint.every_steps=0"]
    lab("start", lab.walk(loop=loop), *settings, "--set", "checkpoint.keep_last=2")
    assert lab.steps("walk") == [43, 63, 100]
    assert lab.json("checkpoints", "walk")[0]["score"] == 0


def test_evaluating_does_not_change_training(lab):
    top = "def noisy(): return {'noise': [random.random() for _ in range(3)], 'where': state.position}"
    script = lab.write("walk.py", lab.walk(top=top).read_text().replace("for step", "run.evaluation(noisy)\nfor step"))
    lab("start", script, "--name", "often")
    lab("start", script, "--name", "never", "--set", "eval.every_steps=0")
    assert lab.digest("often") == lab.digest("never")
    assert list(lab.curve("often", "eval/noise")) == list(range(10, 101, 10))
    noise, where = lab.json("eval", "often")
    assert (noise["count"], where["mean"]) == (3, lab.curve("often", "loss")[100])


def test_a_stop_rule_finishes_at_the_window_that_meets_it(lab):
    lab("start", lab.walk(), "--name", "all")
    reached = min(step for step, value in lab.curve("all", "loss").items() if value >= 3)
    lab("start", "walk.py", "--set", "checkpoint.best_mode=max", "--set", "stop.at=3")
    assert (lab.json("show", "walk")["state"], lab.steps("walk")[-1]) == ("finished", reached)


def test_what_follows_the_loop_runs_only_at_the_finish_and_can_be_retried(lab):
    lab.walk(end="assert os.path.exists('fixed')\nrun.log(test=1.5)\nprint('the end')")
    assert "the end" not in lab("start", "walk.py", "--until", 50)
    assert "AssertionError" in lab("resume", "walk", status=1)
    lab.write("fixed", "")
    assert "the end" in lab("resume", "walk")
    assert "nothing left to train" in lab("resume", "walk", status=2)
    lab("start", "walk.py", "--name", "clean")
    assert lab.curve("clean", "test") == {100: 1.5} == lab.curve("walk", "test")


def test_a_break_is_saved_before_the_code_after_the_loop_runs(lab):
    lab("start", lab.walk(loop="if step == 36: break", end="state.position = -1"), "--name", "broke")
    lab("start", lab.walk(loop="if step == 36: break", end="1 / 0"), "--name", "failed", status=1)
    lab("start", lab.walk(loop="if step == 36: sys.exit()"), "--name", "exited")
    lab("start", lab.walk(), "--until", 37)
    assert lab.json("show", "broke")["note"] == "The script left its loop at step 37."
    assert "as it exited" in lab.json("show", "exited")["note"]
    assert lab.digest("broke") == lab.digest("failed") == lab.digest("exited") == lab.digest("walk")


def test_a_script_with_its_own_parser_agrees_with_its_run(lab):
    script = lab.write(
        "parsed.py",
        """
        import argparse, espalier
        parser = argparse.ArgumentParser()
        parser.add_argument("--lr", type=float, default=0.1)
        args = parser.parse_args()
        run = espalier.connect(vars(args), steps=20)
        for _ in run.steps():
            run.log(lr=args.lr)
        """,
    )
    lab("start", script, "--until", 10)
    lab("fork", "parsed", "--name", "set", "--set", "lr=0.5")
    lab("fork", "parsed", "--name", "passed", "--", "--lr", "0.25")
    for name, rate in [("set", 0.5), ("passed", 0.25)]:
        assert lab.curve(name, "lr")[20] == lab.json("show", name)["settings"]["lr"] == rate


def test_a_pair_of_functions_keeps_whatever_files_it_writes(lab):
    script = lab.write(
        "pair.py",
        """
        import espalier, os
        run = espalier.connect(steps=30)
        seen = []
        def save(folder):
            (folder / "deep/empty").mkdir(parents=True)
            (folder / "deep/a 'b'\\n.txt").write_text(" ".join(seen))
            (folder / "nothing").touch()
            (folder / "large").write_bytes(bytes(range(256)) * 3000)
            (folder / "latest").symlink_to("deep/a 'b'\\n.txt")
        def load(folder):
            assert (folder / "deep/empty").is_dir() and (folder / "nothing").read_bytes() == b""
            assert (folder / "large").read_bytes() == bytes(range(256)) * 3000
            seen[:] = (folder / "latest").read_text().split()
        run.track(own=(save, load))
        for step in run.steps():
            seen.append(str(step))
            run.log(count=len(seen))
        """,
    )
    lab.same_when_interrupted(script, at=[11])
    assert list((lab.workspace / "scratch").iterdir()) == []


def test_a_module_that_is_imported_after_connect_does_not_hinder_a_replay(lab):
    lab.write("helper.py", "")
    script = lab.walk()
    script.write_text(script.read_text().replace("state = ", "import helper\nstate = "))
    lab("start", script, "--name", "base", "--until", 25, "--set", "checkpoint.keep_last=100")
    lab("resume", "base")
    assert lab.json("verify", "base")["identical"]


LATE = "if step % 50 == 5:\n    import helper\n    state.position += helper.GAIN"


def test_an_edit_of_a_module_that_the_loop_imports_is_noticed_even_two_resumes_later(lab):
    lab.write("helper.py", "GAIN = 1")
    lab("start", lab.walk(loop=LATE), "--name", "base", "--until", 10)
    assert "exact" not in lab("resume", "base", "--until", 20)
    lab.write("helper.py", "GAIN = 22")
    assert "helper.py" in lab("resume", "base", "--until", 60).partition("not exact")[2]


def test_an_edit_between_a_resume_and_the_import_is_noticed(lab):
    lab.write("helper.py", "GAIN = 1")
    edit = "if step == 30:\n    open('helper.py', 'w').write('GAIN = 22')\n"
    lab("start", lab.walk(loop=edit + LATE), "--name", "base", "--until", 10)
    assert "not exact: helper.py was edited before the script imported it again" in lab("resume", "base")


def test_a_resume_shows_what_has_changed_in_the_code(lab):
    lab.write("helper.py", "SIZE = 1\n")
    lab.write("packages/Tool-1.0.dist-info/top_level.txt", "tool\n")
    lab.write("packages/tool.py", "")
    lab.environment["PYTHONPATH"] = str(lab.folder / "packages")
    script = lab.walk(top="import helper, tool")
    git = ["git", "-C", lab.folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "walk.py"], ["commit", "-m", "First"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    lab("start", script, "--until", 10)
    assert "not exact" not in lab("resume", "walk", "--until", 20)
    code = lab.json("show", "walk")["segments"][0]["code"]
    assert code["commit"] == subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    assert ("helper.py" in code["files"], code["packages"]["tool"]) == (True, "1.0")

    lab.write("helper.py", "SIZE = 22\n")
    script.write_text(script.read_text().replace("rate=0.5, crash=False", "rate=0.7, extra=1"))
    (lab.folder / "packages/Tool-1.0.dist-info").rename(lab.folder / "packages/Tool-2.0.dist-info")
    printed = lab("resume", "walk")
    for words in ["-SIZE = 1\n+SIZE = 22", "tool was 1.0 and is now 2.0", "no setting 'crash'", "the run keeps 0.5"]:
        assert words in printed
    assert "helper.py has changed" in lab.json("show", "walk")["segments"][-1]["inexact"]
    lab("export", "walk@10", "--format", "script", "--out", "then")
    assert (lab.folder / "then/helper.py").read_text() == "SIZE = 1\n"


def test_a_script_from_a_bundle_runs_only_with_consent(lab, elsewhere):
    marker = elsewhere.folder / "ran"
    lab.write("helper.py", "")
    lab("start", lab.walk(top=f"import helper; open({str(marker)!r}, 'w')", loop=PICTURE), "--until", 40)
    lab("export", "walk", "--format", "bundle", "--out", elsewhere.folder / "b.espalier")
    lab("resume", "walk")
    expected = lab.digest("walk")
    shutil.rmtree(lab.folder)
    marker.unlink()

    elsewhere("import", "b.espalier")
    for command in ["resume", "fork", "eval"]:
        printed = elsewhere(command, "walk", status=2)
        assert f"{sys.executable}3 {elsewhere.workspace}/scripts/" in printed
        assert "--trust" in printed
    assert not marker.exists()
    assert len(elsewhere.json("runs")) == 1
    elsewhere("resume", "walk", "--trust", "--until", 60)
    elsewhere("fork", "walk@40", "--name", "agreed")
    assert elsewhere.digest("agreed") == expected
    elsewhere("export", "agreed", "--format", "images", "--out", "pictures")
    assert len(list((elsewhere.folder / "pictures/view_a").iterdir())) == 100


def test_a_bundle_that_continues_a_local_run_needs_consent_too(lab, elsewhere):
    lab("start", lab.walk(), "--until", 20)
    lab("export", "walk", "--format", "bundle", "--out", elsewhere.folder / "out.espalier")
    elsewhere("import", "out.espalier")
    elsewhere("resume", "walk", "--trust", "--until", 40, "--set", "script.env=A=b")
    elsewhere("export", "walk", "--format", "bundle", "--out", lab.folder / "back.espalier")
    lab("import", "back.espalier")
    assert "A=b" in lab("resume", "walk", status=2)
    lab("fork", "walk@20", "--name", "mine", "--set", "script.env=", status=2)


def test_pictures_follow_the_line(lab):
    lab("start", lab.walk(loop="if step % 40 == 0: " + PICTURE), "--set", "checkpoint.keep_last=99")
    lab("export", "walk@50", "--format", "images", "--out", "pictures")
    files = sorted((lab.folder / "pictures/view_a").iterdir())
    assert [file.name for file in files] == ["01.png", "41.png"]
    assert files[0].read_bytes()[:24] == b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 2, 2)


def test_read_gives_the_whole_line(lab):
    lab("start", lab.walk(), "--set", "checkpoint.keep_last=99")
    lab("fork", "walk@50", "--name", "fork", "--set", "rate=2")
    loss = espalier.read("fork", workspace=lab.workspace)["loss"]
    assert dict(zip(loss["step"], loss["mean"], strict=True)) == lab.curve("fork", "loss")
    with pytest.raises(LookupError, match="Did you mean 'fork'"):
        espalier.read("frok", workspace=lab.workspace)


def test_the_installed_client_trains_a_script_that_is_run_directly(lab):
    source = shutil.copytree(CLIENT, lab.folder / "source")
    install = [sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index", "--target", "site", source]
    subprocess.run(install, cwd=lab.folder, check=True, capture_output=True)
    assert (lab.folder / "site/espalier/py.typed").exists()
    script = lab.walk(end="import json; print(json.dumps([step, state.position]))")
    # -S leaves out every installed package.
    done = subprocess.run([sys.executable, "-S", script], env={"PYTHONPATH": lab.folder / "site"}, capture_output=True)
    step, position = json.loads(done.stdout)
    assert (step, 10 < position < 40) == (99, True)
    assert b"nothing is saved" in done.stderr


@pytest.mark.parametrize("place", ["top", "loop"])
def test_an_edit_of_a_package_from_another_folder_is_noticed(lab, elsewhere, place):
    """Such is a package that was installed with pip install -e, whose version stays as it is."""
    module = elsewhere.write("library/rules.py", "GAIN = 1")
    lab.environment["PYTHONPATH"] = str(elsewhere.folder)
    imports = "from library import rules" if place == "top" else "if step % 20 == 5:\n    from library import rules"
    lab("start", lab.walk(**{place: imports}), "--until", 10)
    assert "not exact" not in lab("resume", "walk", "--until", 15)
    module.write_text("GAIN = 22")
    assert "not exact" in lab("resume", "walk", "--until", 30)
    assert lab.json("show", "walk")["segments"][-1]["inexact"] == "the module library.rules has changed"
    assert "not exact" not in lab("resume", "walk")


@pytest.mark.parametrize("change", ["checkpoint.keep_last=7", "script.stop_seconds=9", "script.folder=other"])
def test_a_setting_that_the_script_does_not_use_hides_no_edit_of_its_configuration(lab, change):
    config = lab.write("other/gain.txt", "1")
    script = lab.walk(top=f"gain = float(open({str(config)!r}).read())", loop="state.position += gain")
    text = script.read_text().replace("run.settings[", "all_settings[")
    script.write_text(text.replace("state =", "all_settings = run.settings\nstate ="))
    lab("start", script, "--until", 10)
    assert "not exact" not in lab("fork", "walk", "--name", "same", "--until", 20, "--set", change)
    config.write_text("2")
    lab("resume", "walk", "--until", 11, "--set", change)
    assert lab.json("show", "walk")["segments"][-1]["inexact"].startswith("gain ")
