def test_a_synced_run_goes_on_exactly_and_comes_back(lab, elsewhere):
    recipe = ["ppo-cartpole", "--set", "steps=20480"]
    lab("start", *recipe, "--name", "a", "--until", 10240)
    lab("sync", elsewhere.workspace, "--results-only")
    assert elsewhere.metrics("a") == lab.metrics("a")
    assert "has not been copied" in elsewhere("resume", "a", status=2)
    assert lab.json("sync", elsewhere.workspace)["checkpoints"] == len(lab.steps("a"))
    assert "Nothing to copy" in lab("sync", elsewhere.workspace)
    elsewhere("resume", "a")
    assert elsewhere.json("sync", lab.workspace)["runs_advanced"] == 1
    lab("start", *recipe, "--name", "whole")
    assert (lab.digest("a"), lab.metrics("a")) == (lab.digest("whole"), lab.metrics("whole"))

    elsewhere("rm", "a")
    assert "--undelete" in lab("sync", elsewhere.workspace)
    lab("sync", elsewhere.workspace, "--undelete")
    assert elsewhere.digest("a") == lab.digest("a")
    assert "not another workspace" in lab("sync", lab.workspace, status=2)


def test_a_script_brings_its_output_and_source_but_runs_only_with_consent(lab, elsewhere):
    script = lab.walk(top="print('hello from the script')")
    lab("start", script, "--name", "a", "--until", 50)
    lab("sync", elsewhere.workspace)
    lab("resume", "a")
    script.unlink()
    assert "hello from the script" in elsewhere("log", "a")
    assert "--trust" in elsewhere("resume", "a", status=2)
    elsewhere("resume", "a", "--trust")
    assert elsewhere.digest("a") == lab.digest("a")


def test_a_sweep_of_a_script_goes_on_there_with_consent(lab, elsewhere):
    lab.walk(loop='time.sleep(0.1 if os.path.exists("slow") else 0)')
    slow = lab.write("slow", "")
    lab.write("s.toml", 'recipe = "walk.py"\nmethod = "grid"\nmetric = "loss"\n[space]\nrate = [1.0, 2.0]\n')
    with lab.spawn("sweep", "s.toml", "--name", "s") as process:
        lab.wait(lambda: [run["step"] > 0 for run in lab.json("runs")] == [True, True])
        process.terminate()
    slow.unlink()
    lab("sync", elsewhere.workspace, "--results-only")
    assert "has not been copied" in elsewhere("resume", "s", "--detach", status=2)
    lab("sync", elsewhere.workspace)
    assert "--trust" in elsewhere("resume", "s", status=2)
    assert "The best is 's-1'" in elsewhere("resume", "s", "--trust")
