#pragma once

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/runs/runs.h"
#include "engine/run/queue/queue.h"
#include "tests/support/toy.h"

namespace espalier::test {

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(TemporaryFolder&&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

private:
    Path path_;
};

/// "a=1 b=2" as settings to be parsed.
Settings changes(std::string_view assignments);

using Steps = std::vector<std::int64_t>;

/// A workspace with the toy trainer, and the operations as calls that wait for their result.
///
/// Its recipe trains 1,000 steps, records every 30, evaluates never, and saves every 100 and keeps them all.
class Lab {
public:
    /// In a new temporary folder, unless `root` is given.
    explicit Lab(const Path& root = {}, store::Files& files = store::Files::real());

    history::Run start(const std::string& name, std::string_view assignments = {},
                       std::optional<std::int64_t> until = {});
    history::Run resume(const std::string& reference, std::string_view assignments = {},
                        std::optional<std::int64_t> until = {});
    history::Run fork(const std::string& reference, const std::string& name,
                      std::string_view assignments = {}, std::optional<std::int64_t> until = {});

    run::Launch plan(const std::string& name, std::string_view assignments = {},
                     std::optional<std::int64_t> until = {});
    history::Run train(run::Launch launch);

    history::Run run(const std::string& name) { return history::resolveRun(workspace, name); }
    history::Checkpoint checkpoint(const std::string& reference);
    std::string digest(const std::string& reference) { return checkpoint(reference).digest.hex(); }

    /// Of the run's own checkpoints that are sound.
    Steps steps(const std::string& name);

    /// Each array of a checkpoint, by name and layout, with its numbers widened.
    std::map<std::string, std::vector<double>> arrays(const std::string& reference);

    /// All of the line's points, without their timings.
    std::string metrics(const std::string& name);
    std::vector<history::Point> points(const std::string& name, const std::string& key);

    /// The pack that holds the checkpoint's manifest.
    Path packOf(const std::string& reference);

    history::Catalog& catalog() { return workspace.catalog(); }

    TemporaryFolder folder;
    std::shared_ptr<FakeDevices> devices = std::make_shared<FakeDevices>();
    run::Registry registry{{toyType()}, devices};
    Recipe recipe;
    history::Workspace workspace;
    std::vector<std::string> notices; ///< Of the last launch.
};

} // namespace espalier::test
