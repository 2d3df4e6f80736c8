#pragma once

#include "engine/core/hash.h"
#include "engine/core/id.h"
#include "engine/core/settings.h"

// The plain values that the catalog stores. docs/concepts.md explains the model.
namespace espalier::history {

enum class RunState : std::uint8_t { Queued, Running, Stopped, Finished, Interrupted, Failed };

std::string_view stateName(RunState state);
RunState stateNamed(std::string_view name);

/// A position on a lineage.
struct Progress {
    std::int64_t step = 0;
    std::int64_t updates = 0; ///< Gradient updates.
    double seconds = 0;       ///< Training time since step 0.

    bool operator==(const Progress&) const = default;
};

/// An immutable span of training, with one set of settings on one device.
struct Segment {
    SegmentId id;
    SegmentId parent;   ///< The segment that saved `start`.
    CheckpointId start; ///< The checkpoint it starts from; none for fresh weights.
    std::int64_t startStep = 0;
    Settings settings;
    std::string device;
    Settings fingerprint; ///< Everything that must match for results to be bit-identical.
    std::string build;
    std::string inexact; ///< Why it is not an exact continuation; empty if it is one.
    double created = 0;

    bool operator==(const Segment&) const = default;
};

struct Annotation {
    std::vector<std::string> tags; ///< Sorted.
    std::string notes;
    bool archived = false;
    std::string project = {};

    bool operator==(const Annotation&) const = default;
};

/// A sign of trouble in a run that has not failed.
struct Alert {
    /// The enumerators' values are stored in the catalog, so add new ones only at the end.
    enum class Kind : std::uint8_t { Diverged, Stalled, DiskFilling };

    Kind kind = Kind::Diverged;
    std::int64_t healthyStep = 0; ///< The last step before the trouble.
    std::string message;

    bool operator==(const Alert&) const = default;
};

/// How a run had failed or been interrupted when a segment resumed it.
struct Failure {
    RunState state = RunState::Interrupted;
    std::string note;
    std::int64_t step = 0; ///< The step that the run had reached, saved or not.
};

/// The value of `steps` while only the script knows how long its run is.
inline constexpr std::int64_t unknownLength = 1'000'000'000'000'000;

/// The value of checkpoint.best_metric until the script has logged a metric that suits.
inline constexpr std::string_view unknownMetric = "auto";

/// The setting that only an unchanged script has. It says why its run is only recorded.
inline constexpr const char* unresumableKey = "script.unresumable";

/// Why a run with these settings saves no state, with the lines that would change that. Empty if it saves.
std::string whyUnresumable(const Settings& settings);

struct Run {
    RunId id;
    std::string name;
    std::string trainer;
    std::string recipe;
    Segment head;
    Settings settings; ///< The head's settings, with later changes to those that may change anytime.

    CheckpointId
        origin;   ///< The checkpoint at which the run's own part of its lineage begins; none for step 0.
    RunId parent; ///< The run that owns `origin` or gave it its first weights, unless that run was deleted.
    std::int64_t originStep = 0;
    bool holdsOrigin = false; ///< Whether retention keeps `origin` for this run.

    RunState state = RunState::Queued;
    std::string note; ///< Why the run failed or finished early.
    Progress progress;
    double stepsPerSecond = 0;
    std::string host;
    bool stopRequested = false;
    std::int64_t savesRequested = 0;

    bool sideBranch = false; ///< The run holds what a resume from an earlier checkpoint left behind.
    bool deleted = false;
    std::int64_t colour = 0; ///< Counts the runs made before it; the window maps this to a colour.
    double created = 0;

    Annotation annotation = {};

    std::string sweep = {}; ///< The name of the sweep that the run is a member of.
    bool dropped = false;   ///< A selection of that sweep has ended the run.

    /// The head's gravest alert that still holds. Only a divergence outlasts the training.
    std::optional<Alert> alert = {};

    [[nodiscard]] bool active() const { return state == RunState::Queued || state == RunState::Running; }

    /// The step at which the run finishes, if that is known.
    [[nodiscard]] std::optional<std::int64_t> length() const;

    bool operator==(const Run&) const = default;
};

struct Checkpoint {
    /// The enumerators' values are stored in the catalog, so add new ones only at the end.
    enum class Status : std::uint8_t {
        Stored,
        Damaged,   ///< Its data failed verification, and is left in case the files come back.
        Pruned,    ///< Only this record is left.
        NonFinite, ///< The state held a NaN or an infinity, so only this record was written.
    };

    CheckpointId id;
    SegmentId segment;
    RunId run; ///< The run that owns the checkpoint, and whose retention policy applies to it.
    Progress progress;
    Hash digest;
    Hash manifest;
    std::int64_t bytes = 0; ///< The size of the state, before sharing and compression.
    double created = 0;
    Status status = Status::Stored;
    bool pinned = false;

    [[nodiscard]] std::int64_t step() const { return progress.step; }
    [[nodiscard]] bool stored() const { return status == Status::Stored; }
    [[nodiscard]] bool hasData() const { return stored() || status == Status::Damaged; }

    bool operator==(const Checkpoint&) const = default;
};

/// One metric over one window of steps, placed at the window's end.
struct Point {
    Progress at;
    double wallTime = 0;
    double mean = 0;
    double min = 0;
    double max = 0;
    std::int64_t count = 0;
};

struct KeyedPoint {
    std::string key;
    Point point;
};

/// Evaluations are recorded under eval/; all other metrics come from training.
inline bool isEvaluation(std::string_view key) {
    return key.starts_with("eval/");
}

} // namespace espalier::history
