"""A real OpenSSH server on loopback, with keys of its own, and a relay that can slow or cut its connections.

It runs as an ordinary user in namespaces of its own, where it has a home folder and a small disk, and cannot see the
folder of the test's laptop.
"""

import contextlib
import queue
import shlex
import shutil
import socket
import subprocess
import threading
import time
from pathlib import Path

SSHD = (Path(__file__).resolve().parents[2] / ".deps/sshd/usr/sbin/sshd").resolve()

SERVER = """
ListenAddress 127.0.0.1:{port}
HostKey {folder}/host_key
AuthorizedKeysFile {folder}/key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv PATH={path} ESPALIER_QUEUE={folder}/queue {more}
"""

CLIENT = """
Host *
    HostName 127.0.0.1
    Port {port}
    User tester
    IdentityAgent none
    IdentitiesOnly yes
    GlobalKnownHostsFile /dev/null
    UserKnownHostsFile {folder}/known_hosts
Host !stranger *
    HostKeyAlias box
Host !intruder *
    IdentityFile {folder}/key
Host intruder
    IdentityFile {folder}/host_key
"""

# When this ends, the kernel ends all that the server has started.
START = """
set -e
mount --bind passwd /etc/passwd
mount -t tmpfs -o size=12m small small
mount -t tmpfs hidden "$1"
unshare --map-user=1000 --map-group=1000 "$0" -D -e -f "$PWD/sshd_config" &
read -r _
"""

NAMESPACES = ["unshare", "--map-root-user", "--mount", "--pid", "--mount-proc", "--kill-child"]


def why_not():
    if not SSHD.exists() or not shutil.which("ssh"):
        return "OpenSSH is not unpacked; tests/run does that"
    if subprocess.run([*NAMESPACES, "true"], check=False).returncode != 0:
        return "this system allows no private namespaces"
    return None


class Relay:
    """Passes connections on to a port. `budget` is how many more bytes it passes before it cuts them all."""

    def __init__(self, target):
        self.target = target
        self.moved = 0
        self.budget = None
        self.delay = 0.0  # In each direction.
        self.down = False
        self.sockets = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.down:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.target))
                self.sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    pieces = queue.Queue()
                    threading.Thread(target=self.read, args=(source, pieces), daemon=True).start()
                    threading.Thread(target=self.write, args=(pieces, sink), daemon=True).start()

    def read(self, source, pieces):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                self.moved += len(data)
                if self.budget is not None:
                    self.budget -= len(data)
                    if self.budget < 0:
                        self.budget = None
                        self.cut()
                        break
                pieces.put((time.monotonic() + self.delay, data))
        pieces.put(None)

    @staticmethod
    def write(pieces, sink):
        with contextlib.suppress(OSError):
            for due, data in iter(pieces.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        for each in self.sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.cut()
        for each in [self.listener, *self.sockets]:
            each.close()


class Box:
    """`programs` has an ssh that reaches this server as box, as stranger without its key, and as intruder."""

    def __init__(self, folder, hidden, path, more=""):
        self.folder, self.programs, self.home, self.small = folder, folder / "bin", folder / "home", folder / "small"
        for each in (self.programs, self.home, self.small):
            each.mkdir(parents=True)
        for name in ("key", "host_key"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.relay = Relay(port)
        (folder / "passwd").write_text(f"tester:x:1000:1000::{self.home}:/bin/bash\n")
        (self.home / ".bashrc").write_text("printf 'Welcome to the box.'\n")
        (folder / "known_hosts").write_text("box " + (folder / "host_key.pub").read_text())
        (folder / "sshd_config").write_text(SERVER.format(port=port, folder=folder, path=path, more=more))
        (folder / "ssh_config").write_text(CLIENT.format(port=self.relay.port, folder=folder))
        client = shlex.join([shutil.which("ssh"), "-F", str(folder / "ssh_config")])
        (self.programs / "ssh").write_text(f'#!/bin/sh\nexec {client} "$@"\n')
        (self.programs / "ssh").chmod(0o755)
        with (folder / "sshd.log").open("w") as log:
            words = [*NAMESPACES, "sh", "-c", START, SSHD, hidden]
            self.holder = subprocess.Popen(words, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log)
        while "listening" not in (said := (folder / "sshd.log").read_text()):
            assert self.holder.poll() is None and "error" not in said, said
            time.sleep(0.02)

    def __call__(self, command):
        done = subprocess.run([self.programs / "ssh", "box", command], capture_output=True, text=True, check=True)
        return done.stdout.removeprefix("Welcome to the box.")

    def close(self):
        self.holder.communicate(b"\n", timeout=60)
        self.relay.close()
