"""Runs a script under the client in a fork of this process, and plays the engine's part. PyTorch is imported once."""

import hashlib
import importlib.util
import json
import math
import os
import socket
import struct
import sys
import threading
import traceback
from array import array
from dataclasses import dataclass, field

import torch
import torch._dynamo  # An optimizer would import it anew in each fork.

WIDTHS = {"F64": 8, "I64": 8, "F32": 4, "I32": 4, "F16": 2, "BF16": 2, "I16": 2}


@dataclass
class Checkpoint:
    step: int
    settings: dict
    parts: dict

    @property
    def digest(self):
        return {name: hashlib.sha256(data).hexdigest() for name, data in self.parts.items() if name != "notes"}


@dataclass
class Segment:
    lost: list = field(default_factory=list)
    checkpoints: dict = field(default_factory=dict)
    metrics: dict = field(default_factory=dict)  # By key and step.
    uncompared: list = field(default_factory=list)
    output: str = ""
    failed: bool = False

    def curve(self, key):
        return {step: value for (name, step), value in self.metrics.items() if name == key}

    def named(self):
        return [cause.split()[0].split(".")[0] for cause in self.lost]


def _be_the_script(path, channel, seed):
    status = []

    def execute():
        try:
            spec = importlib.util.spec_from_file_location("__main__", path)
            sys.modules["__main__"] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules["__main__"])
        except SystemExit:
            pass
        except BaseException:
            traceback.print_exc()
            status.append(1)

    # The client would take the tests' modules for the user's.
    for name, module in list(sys.modules.items()):
        if name.split(".")[0] == "espalier" or "/tests/python/" in str(vars(module).get("__file__")):
            del sys.modules[name]
    os.environ.update(ESPALIER_CHANNEL=f"{channel}:{os.fstat(channel).st_ino}", ESPALIER_SEED=str(seed))
    sys.stdout = sys.stderr = path.with_suffix(".log").open("w", buffering=1)
    torch.set_num_threads(1)
    # On a thread of its own, the script has none of the test's functions on its stack.
    thread = threading.Thread(target=execute)
    thread.start()
    thread.join()
    os._exit(len(status))


class _Engine:
    def __init__(self, connection):
        self.file = connection.makefile("rwb")

    def write(self, data):
        self.file.write(data)
        self.file.flush()

    def send(self, kind, **fields):
        text = json.dumps({"is": kind, **fields}).encode()
        self.write(struct.pack("<I", len(text)) + text)

    def receive(self):
        length = self.file.read(4)
        if not length:
            raise EOFError
        return json.loads(self.file.read(struct.unpack("<I", length)[0]))

    def begin(self, segment, start, changes, scratch, version):
        defaults = self.receive()["defaults"]
        settings = {"seed": 1, **defaults, **(start.settings if start else {}), **changes}
        parts = start.parts if start else {}
        self.send(
            "train",
            settings=settings,
            changed={key: old for key, old in start.settings.items() if settings[key] != old} if start else {},
            defaults=defaults,
            derived={},
            device="cpu",
            scratch=str(scratch),
            folder=str(scratch.with_name("files")),
            step=start.step if start else 0,
            format=version,
            reproduces=False,
            saved_ranks=1,
            arrays=[[name, len(data)] for name, data in parts.items()],
        )
        while (message := self.receive())["is"] == "read":
            self.write(parts[message["name"]])
        segment.lost, segment.uncompared = message["lost"], message["uncompared"]
        return settings

    def advance(self, segment, until):
        self.send("advance", until=until)
        report = self.receive()
        bounds = array("d", self.file.read(16 * report["bounds"]))
        for key, count in report["series"]:
            pairs = array("d", self.file.read(16 * count))
            segment.metrics |= {(key, int(step)): value for step, value in zip(pairs[::2], pairs[1::2], strict=True)}
        return int(bounds[-2])

    def capture(self):
        self.send("capture", direct=False)
        state = self.receive()
        parts = {"notes": self.file.read(state["notes"])}
        for name, kind, shape, *_ in state["arrays"]:
            parts[name] = self.file.read(math.prod(shape) * WIDTHS.get(kind, 1))
        return parts


def train(path, save_at, start=None, version=2, may_fail=False, **changes):
    """Trains from `start` or from step 0, and saves at each of the steps `save_at`."""
    ours, theirs = socket.socketpair()
    child = os.fork()
    if child == 0:
        ours.close()
        _be_the_script(path, theirs.fileno(), changes.get("seed", 1))
    theirs.close()
    segment, engine = Segment(), _Engine(ours)
    try:
        settings = engine.begin(segment, start, changes, path.with_name(f"scratch-{child}"), version)
        step = start.step if start else 0
        for until in sorted(save_at):
            while step < until:
                step = engine.advance(segment, until)
            segment.checkpoints[step] = Checkpoint(step, settings, engine.capture())
        engine.send("stop")
    except EOFError:
        pass
    finally:
        engine.file.close()
        ours.close()
        segment.failed = os.waitpid(child, 0)[1] != 0
    segment.output = path.with_suffix(".log").read_text()
    assert may_fail or not segment.failed, segment.output
    return segment
