"""A Slurm cluster of a single node and a pair, in network, process and mount namespaces of its own."""

import os
import re
import shlex
import subprocess
import time
from pathlib import Path

UNPACKED = (Path(__file__).resolve().parents[2] / ".deps/slurm").resolve()
LIBRARIES = UNPACKED / "usr/lib/x86_64-linux-gnu/slurm-wlm"

CONFIGURATION = """
ClusterName=test
SlurmctldHost=testhost(127.0.0.2)
SlurmUser=root
SlurmdUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=5
PluginDir={libraries}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool/%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MessageTimeout=5
ReturnToService=2
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=node NodeHostname=testhost NodeAddr=127.0.0.2 CPUs=4
NodeName=left NodeHostname=testhost NodeAddr=127.0.0.2 Port=7001 CPUs=2
NodeName=right NodeHostname=testhost NodeAddr=127.0.0.2 Port=7002 CPUs=2
PartitionName=pair Nodes=left,right PriorityTier=1
PartitionName=urgent-pair Nodes=left,right PriorityTier=2 PreemptMode=OFF
PartitionName=main Nodes=node Default=YES PriorityTier=1
PartitionName=harsh Nodes=node PriorityTier=1 PreemptMode=CANCEL
PartitionName=urgent Nodes=node PriorityTier=2 PreemptMode=OFF
"""

# When this ends, the kernel ends all that it has started. Debian's slurmd looks for its helper in /usr/sbin.
DAEMONS = """
set -e
ip link set lo up
ip address add 127.0.0.2/8 dev lo
echo testhost >/proc/sys/kernel/hostname
mount --bind sbin /usr/sbin
printf '127.0.0.1 localhost\\n127.0.0.2 testhost\\n' >hosts
mount --bind hosts /etc/hosts
"$0/mungekey" --keyfile="$PWD/munge.key"
"$0/munged" --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" --pid-file="$PWD/munge.pid" \
    --log-file="$PWD/munge.log" --seed-file="$PWD/munge.seed"
while :; do [ -e down ] || "$0/slurmctld-wlm" -D || :; sleep 0.2; done &
for node in node left right; do "$0/slurmd-wlm" -D -N $node & done
read -r _
"""

CLIENT = """#!/bin/sh
export SLURM_CONF={configuration} LD_LIBRARY_PATH={libraries}
[ -z "$SLURM_JOB_ID" ] || exec {program} "$@"
exec nsenter --net=/proc/{holder}/ns/net {program} "$@"
"""

NAMESPACES = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]


def why_not():
    if os.geteuid() != 0:
        return "only root can start Slurm"
    if not LIBRARIES.is_dir():
        return "Slurm is not unpacked; tests/run does that"
    if subprocess.run([*NAMESPACES, "true"], check=False).returncode != 0:
        return "this system allows no private namespaces"
    return None


class Slurm:
    """Its clients are in `programs`, and reach no other cluster."""

    def __init__(self, folder):
        self.folder = folder
        self.programs = folder / "bin"
        for name in ("bin", "sbin", "state", "spool"):
            (folder / name).mkdir()
        (folder / "sbin/slurmstepd").symlink_to(UNPACKED / "usr/sbin/slurmstepd-wlm")
        configuration = folder / "slurm.conf"
        configuration.write_text(CONFIGURATION.format(folder=folder, libraries=LIBRARIES))
        environment = {"PATH": "/usr/sbin:/usr/bin", "SLURM_CONF": configuration, "LD_LIBRARY_PATH": LIBRARIES}
        with (folder / "daemons.log").open("w") as log:
            self.holder = subprocess.Popen(
                [*NAMESPACES, "sh", "-c", DAEMONS, UNPACKED / "usr/sbin"],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        for name in ("sbatch", "squeue", "scontrol", "scancel", "sacct", "sinfo", "srun"):
            paths = {"configuration": configuration, "libraries": LIBRARIES, "program": UNPACKED / "usr/bin" / name}
            quoted = {key: shlex.quote(str(path)) for key, path in paths.items()}
            (self.programs / name).write_text(CLIENT.format(holder=self.holder.pid, **quoted))
            (self.programs / name).chmod(0o755)
        # No client runs before the namespaces exist.
        self.wait((folder / "slurmd-node.pid").exists)
        self.wait(lambda: set(self("sinfo", "--noheader", "--format=%t", check=False).split()) == {"idle"})

    def __call__(self, name, *words, check=True):
        environment = {"PATH": "/usr/bin"}
        done = subprocess.run(
            [self.programs / name, *words],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout

    def wait(self, condition):
        deadline = time.monotonic() + 150
        while not (result := condition()):
            log = (self.folder / "daemons.log").read_text()[-3000:]
            assert time.monotonic() < deadline and self.holder.poll() is None, log
            time.sleep(0.2)
        return result

    def field(self, job, name):
        return re.findall(rf" {name}=(\S*)", self("scontrol", "--oneliner", "show", "job", job))[-1]

    def take_down(self):
        (self.folder / "down").touch()
        self("scontrol", "shutdown", "slurmctld")

    def bring_up(self):
        (self.folder / "down").unlink(missing_ok=True)
        self.wait(lambda: "UP" in self("scontrol", "ping", check=False))

    def close(self):
        self.holder.communicate(b"\n", timeout=60)
