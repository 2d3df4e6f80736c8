#pragma once

#include "engine/executors/slurm/job.h"
#include "tests/support/lab.h"

namespace espalier::test {

/// Stands first on the PATH as each of Slurm's programs, and knows one job, whose state the test sets.
/// tests/python has the real ones. They list their words in programs/calls, and fail while programs/down
/// exists. While programs/limited exists, sbatch takes only one job. It refuses three GPUs as an unknown
/// resource.
class MockSlurm {
    TemporaryFolder root_;
    std::string path_;

public:
    MockSlurm();
    MockSlurm(MockSlurm&&) = delete;
    ~MockSlurm();

    /// As "FAILED ExitCode=1:0"; empty for a job that is forgotten.
    void setState(const std::string& state) const;

    /// Of the newest job.
    [[nodiscard]] Path jobFolder() const;

    /// Trains that job in this process.
    slurm::JobAttempt takeTurn(const run::Registry& nodeRegistry);

    Path shared = root_ / "shared %j $(x)";
    Path programs = root_ / "bin";
    TemporaryFolder node;
    std::atomic<bool> warned = false;
    std::atomic<bool> terminated = false;
};

} // namespace espalier::test
