#include "tests/support/mock_slurm.h"

#include "tests/support/testing.h"

namespace espalier::test {
namespace {

constexpr const char* slurm = R"sh(#!/bin/sh
cd "$(dirname "$0")" || exit
name=$(basename "$0")
printf '%s\n' "$name" "$@" >>calls
if [ -e down ]; then echo "$name: error: Unable to contact slurm controller"; exit 1; fi
if [ "$name" = sbatch ] && [ -e limited ] && [ -e folder ]; then echo "sbatch: error: QOSMaxSubmitJobPerUserLimit"; exit 1; fi
case "$name $*" in
sbatch*nowhere*) echo "sbatch: error: invalid partition specified: nowhere"; exit 1 ;;
sbatch*--gres=gpu:3*) echo "sbatch: error: Invalid generic resource (gres) specification"; exit 1 ;;
scontrol*config) cat config ;;
sbatch*) for last; do :; done; echo "$last" >folder; echo "sbatch: a site's warning"; echo "7;cluster" ;;
scontrol*show*)
    [ -s state ] || { echo "slurm_load_jobs error: Invalid job id specified"; exit 1; }
    echo "JobId=7 JobName=x JobState=RUNNING y $(cat state) BatchHost=node1 NumNodes=1 WorkDir=$(cat folder)" ;;
sacct*) exit 1 ;;
esac
)sh";

} // namespace

MockSlurm::MockSlurm() : path_(qgetenv("PATH").toStdString()) {
    std::filesystem::create_directory(shared);
    std::filesystem::create_directory(programs);
    for (const char* name : {"sbatch", "squeue", "scontrol", "scancel", "sacct"}) {
        writeFile(programs / name, slurm);
        std::filesystem::permissions(programs / name, std::filesystem::perms::owner_all);
    }
    qputenv("PATH", (programs.string() + ":" + path_).c_str());
    setState("PENDING Reason=Resources");
}

MockSlurm::~MockSlurm() {
    qputenv("PATH", path_.c_str());
}

void MockSlurm::setState(const std::string& state) const {
    writeFile(programs / "next", state.empty() ? "" : "JobState=" + state);
    std::filesystem::rename(programs / "next", programs / "state");
}

Path MockSlurm::jobFolder() const {
    return trimmed(readFile(programs / "folder"));
}

slurm::JobAttempt MockSlurm::takeTurn(const run::Registry& nodeRegistry) {
    setState("RUNNING");
    return slurm::trainJob(nodeRegistry, jobFolder(),
                           {[this] { return warned.load(); }, [this] { return terminated.load(); },
                            [](const std::string&) {}, node.path(), false, std::chrono::milliseconds(5)});
}

} // namespace espalier::test
