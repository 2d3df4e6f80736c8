#include "engine/executors/slurm/submission.h"

#include "engine/core/error.h"
#include "engine/executors/slurm/collection.h"
#include "engine/executors/slurm/job_chunk_store.h"
#include "engine/executors/slurm/job_folder.h"
#include "engine/executors/slurm/slurm.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/run/plan/opening.h"
#include "engine/run/plan/remote.h"

namespace espalier::slurm {
namespace {

void requireFolder(const SlurmPlace& place) {
    if (std::error_code ignored; !std::filesystem::is_directory(place.shared, ignored)) {
        throw Error(Fault::Request,
                    i18n("There is no folder %1. Make it, where the nodes see it too.", place.shared),
                    "slurm.shared", ErrorCode::Unreachable);
    }
}

class Submission {
public:
    Submission(history::Workspace& workspace, run::Launch& launch)
        : workspace_(workspace), catalog_(workspace.catalog()), launch_(launch),
          place_(SlurmPlace::ofDevice(launch.segment.device)),
          folder_(workspace.files(), place_.shared / ("espalier-" + id_)) {}

    history::Run submit() {
        requireFolder(place_);
        const JobSpec spec = rehearse();
        history::Run run;
        run::Launch opened;
        // The job is held until the workspace knows of it, so a crash in between trains nothing unseen.
        try {
            pack(spec);
            const Submitted job = slurm::submit(place_, folder_.path(), spec.name, launch_.segment.settings);
            number_ = job.number;
            if (job.withoutGres) {
                launch_.notices.push_back(
                    i18n("This cluster does not count GPUs, so the job asks for none, and trains on the "
                         "first GPU of its node. Choose a partition whose nodes have GPUs."));
            }
            catalog_.write(history::Catalog::Durable::Yes, [&] { std::tie(run, opened) = open(); });
        } catch (...) {
            withdraw();
            throw;
        }
        launch_ = std::move(opened);
        launch_.inputs.clear();
        launch_.notices.push_back(i18n("'%1' is Slurm's job %2.", run.name, bareNumber(number_)));
        try {
            slurm::release(number_);
            catalog_.run("UPDATE jobs SET released = 1 WHERE id = ?", id_);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): collectJobs() does it later.
        }
        return run;
    }

private:
    /// Opens the run from a copy of the launch, and returns that copy too, with its notices.
    std::pair<history::Run, run::Launch> open() {
        run::Launch launch = launch_;
        launch.segment.device = run::slurmDevice;
        const history::Run run = run::openLaunch(workspace_, launch, newRun_);
        catalog_.run("INSERT INTO jobs (id, run, segment, place, folder, number) VALUES (?, ?, ?, ?, ?, ?)",
                     id_, run.id, run.head.id, place_.device(), folder_.path().string(), number_);
        history::assignOwner(catalog_, run.id, id_, std::string(run::jobHostPrefix) + bareNumber(number_));
        return {history::readRun(workspace_, run.id), std::move(launch)};
    }

    /// Opens the run and rolls that back, so that any refusal by the workspace comes before Slurm is asked.
    JobSpec rehearse() {
        struct Undo {};
        JobSpec spec;
        try {
            catalog_.write(history::Catalog::Durable::No, [&] {
                spec = executors::specFor(catalog_, open().first);
                throw Undo();
            });
        } catch (const Undo&) {
            spec.until = launch_.until;
            spec.wantsGpu = place_.gpus > 0;
        }
        return spec;
    }

    void pack(const JobSpec& spec) const {
        folder_.make();
        JobChunkStore chunkStore(workspace_.files(), folder_.chunkStore());
        for (const CheckpointId& id : spec.inputs.kept) {
            history::CheckpointReader reader(workspace_, id);
            chunkStore.put(reader);
        }
        folder_.writeSpec(spec);
    }

    void withdraw() const {
        try {
            if (!number_.empty()) {
                slurm::cancel(number_, slurm::Which::Anyway);
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is held, and so harmless.
        }
        std::error_code ignored;
        std::filesystem::remove_all(folder_.path(), ignored);
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    run::Launch& launch_;
    const Id id_ = newId();
    const RunId newRun_ = newId();
    SlurmPlace place_;
    JobFolder folder_;
    std::string number_;
};

class SlurmExecutor final : public executors::Executor {
public:
    [[nodiscard]] std::string_view name() const override { return run::slurmDevice; }

    void requireAcceptable(const std::string& device, const Settings& settings) const override {
        const SlurmPlace place = SlurmPlace::ofDevice(device);
        requireFolder(place);
        slurm::test(place, settings);
    }

    history::Run submit(history::Workspace& workspace, run::Launch& launch) const override {
        return Submission(workspace, launch).submit();
    }

    void collect(history::Workspace& workspace) const override { collectJobs(workspace); }

    [[nodiscard]] std::optional<executors::JobStanding> jobOf(history::Catalog& catalog,
                                                              const RunId& run) const override {
        return slurm::jobOf(catalog, run);
    }

    void abandon(history::Workspace& workspace, const RunId& run) const override {
        abandonJob(workspace, run);
    }
};

} // namespace

const executors::Executor& executor() {
    static const SlurmExecutor instance;
    return instance;
}

} // namespace espalier::slurm
