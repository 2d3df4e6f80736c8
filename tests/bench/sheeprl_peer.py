"""SheepRL's DreamerV3, in the version of the paper that Espalier follows, with the settings of one of our runs."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = {
    "tiny": {"units": 48, "layers": 2, "recurrent_units": 128, "latents": 8, "classes": 8},
    "1M": {"units": 64, "layers": 3, "recurrent_units": 512, "latents": 32, "classes": 4},
}
TWINS = {"Breakout-v1": "peer_environments:Breakout-v1"}


def overrides(settings):
    """Hydra's words. Pictures pass through one convolution, as those of Breakout-v1 do."""
    size = {key: int(settings[f"model.{key}"]) or usual for key, usual in SIZES[settings["model.size"]].items()}
    pictures = settings["env.id"] == "Breakout-v1"
    steps_in_round = int(settings["env.count"]) * int(settings["train.every_steps"])
    layers = ("actor", "critic", "world_model.encoder", "world_model.observation_model")
    algorithm = {
        "cnn_keys.encoder": "[rgb]" if pictures else "[]",
        "mlp_keys.encoder": "[]" if pictures else "[state]",
        "cnn_channels_multiplier": (settings["model.channels"] or [16])[0],
        "cnn_stages": "[1]",
        "cnn_kernel_size": settings["model.kernel"],
        "dense_units": size["units"],
        **{f"{network}.mlp_layers": size["layers"] for network in layers},
        "world_model.recurrent_model.hidden_size": size["units"],
        "world_model.recurrent_model.recurrent_state_size": size["recurrent_units"],
        "world_model.stochastic_size": size["latents"],
        "world_model.discrete_size": size["classes"],
        "world_model.kl_free_nats": settings["dreamer.free_nats"],
        "world_model.reward_model.bins": settings["model.bins"],
        "critic.bins": settings["model.bins"],
        "critic.tau": settings["dreamer.critic_rate"],
        "actor.ent_coef": settings["dreamer.entropy"],
        "gamma": settings["dreamer.gamma"],
        "lmbda": settings["dreamer.lambda"],
        "horizon": settings["dreamer.horizon"],
        "optimizer.lr": settings["optimizer.lr"],
        "optimizer.warmup": 0,
        "per_rank_batch_size": settings["train.batch_size"],
        "per_rank_sequence_length": settings["train.sequence_steps"],
        "replay_ratio": int(settings["train.updates"]) / steps_in_round,
        "learning_starts": settings["replay.warmup_steps"],
        "total_steps": settings["steps"],
        "run_test": False,
    }
    others = {
        "exp": "dreamer_v3_5",
        "env": "gym",
        "env.id": repr(TWINS.get(settings["env.id"], settings["env.id"])),
        "seed": settings["seed"],
        "env.num_envs": settings["env.count"],
        "env.sync_env": True,
        "env.capture_video": False,
        "env.screen_size": 10,
        "buffer.size": settings["replay.capacity"],
        "buffer.memmap": False,
        "checkpoint.every": 10**9,
        "checkpoint.save_last": False,
        "float32_matmul_precision": "highest",
    }
    others |= {f"algo.{key}": value for key, value in algorithm.items()}
    return [f"{key}={value}" for key, value in others.items()]


# Prints the time of each update, and changes nothing else.
_TIMED = """
import sys, time
sys.path.insert(0, sys.argv.pop(1))
from sheeprl.algos.dreamer_v3_5 import dreamer_v3_5
from sheeprl.cli import run
plain = dreamer_v3_5.train
def timed(*words):
    start = time.perf_counter()
    result = plain(*words)
    print("update_seconds", time.perf_counter() - start)
    return result
dreamer_v3_5.train = timed
run()
"""


def train(settings):
    """Returns the step and the return of each training episode, and the seconds of each update."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "timed.py").write_text(_TIMED)
        command = [sys.executable, "-B", "timed.py", str(Path(__file__).parent), *overrides(settings)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    episodes = re.findall(r"policy_step=(\d+), reward_env_\d+=(\S+)", done.stdout)
    seconds = re.findall(r"update_seconds (\S+)", done.stdout)
    return [(int(step), float(value)) for step, value in episodes], [float(each) for each in seconds]
