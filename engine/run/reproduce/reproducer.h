#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/runs/lineage.h"
#include "engine/run/loop/learner.h"
#include "engine/run/loop/observer.h"

namespace espalier::run {

/// How a reproduction asks for consent, learns that it is cancelled, and reports its progress.
struct ProgressCallbacks {
    std::function<bool(const std::string& question)> agrees = {}; ///< Consent to run a bundle's code.
    std::function<bool()> cancelled = [] { return false; };
    std::function<void(std::int64_t step)> reached = [](std::int64_t) {};
};

/// Trains a part of a run's lineage once more, on the calling thread, and compares each digest that was
/// recorded on the way. It records nothing.
class Reproducer {
public:
    enum class Detail : bool {
        AsRecorded,
        EachIteration, ///< Gradients are kept, and the caller closes the metric windows.
    };

    /// Starts from a valid checkpoint on the lineage, or from fresh weights. It can go no further than the
    /// first checkpoint record at or after `until`. Refuses what would not be exact on this machine.
    Reproducer(history::Workspace& workspace, const Registry& registry, const history::Run& run,
               const std::optional<history::Checkpoint>& from, std::int64_t until,
               const ProgressCallbacks& callbacks, Detail detail = Detail::AsRecorded);
    Reproducer(Reproducer&&) = delete;
    ~Reproducer();

    /// Trains to the first iteration boundary at or after `step`.
    void runTo(std::int64_t step);

    [[nodiscard]] const history::Progress& progress() const { return learner_->progress; }
    [[nodiscard]] Learner& learner() { return *learner_; }

    /// How many checkpoint records matched the reproduced digest, and the first record that did not.
    [[nodiscard]] std::int64_t confirmed() const { return confirmed_; }
    [[nodiscard]] const std::optional<history::Checkpoint>& contradicted() const { return contradicted_; }

    /// What the trainer could not restore where it loaded a checkpoint.
    [[nodiscard]] const std::vector<std::string>& lost() const { return lost_; }

    /// Fails if a record's digest did not match.
    void requireAgreement() const;

    [[nodiscard]] store::Manifest state();

    /// Saves the present state as a checkpoint of the lineage, unless it is one, and returns it with a lease.
    /// Before anything is stored, training runs on to the step `proof`, and every digest must match.
    std::pair<history::Checkpoint, std::shared_ptr<history::Lease>> save(std::int64_t proof = 0);

private:
    [[nodiscard]] ProbeResult describe(const history::Segment& segment, bool first) const;
    void load(const std::optional<history::Checkpoint>& start);
    void iterate(std::int64_t step);
    void followClock();
    void capture(store::Snapshot& into);
    [[nodiscard]] std::optional<history::Checkpoint> recordFrom(std::int64_t step) const;

    history::Workspace& workspace_;
    const Registry& registry_;
    history::Run run_;
    const ProgressCallbacks& callbacks_;
    Detail detail_;
    history::Lineage lineage_;
    std::vector<history::Checkpoint> records_;
    std::vector<history::Point> windows_; ///< Where each metric window ended, with its speed.
    std::map<SegmentId, ProbeResult> descriptions_;

    std::size_t range_ = 0;
    history::Run then_; ///< The run as it was in the current segment range.
    std::int64_t horizon_ = 0;
    Observer observer_;
    std::int64_t judgedTo_ = 0;
    std::unique_ptr<TrainerContext> context_;
    std::unique_ptr<Learner> learner_;
    store::Snapshot snapshot_;
    std::int64_t confirmed_ = 0;
    std::optional<history::Checkpoint> contradicted_;
    std::vector<std::string> lost_;
};

/// Drops the data of a reproduced checkpoint, unless something has come to depend on it. It would otherwise
/// count among the run's last or best checkpoints.
void discardReproduced(history::Workspace& workspace, const CheckpointId& checkpoint);

} // namespace espalier::run
