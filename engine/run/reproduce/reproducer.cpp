#include "engine/run/reproduce/reproducer.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/run/api/code_path.h"
#include "engine/run/api/data_findings.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/cadence.h"
#include "engine/run/loop/system_metrics.h"
#include "engine/run/plan/launch.h"

#include <algorithm>
#include <cmath>

namespace espalier::run {
namespace {

history::Lineage endingAt(history::Lineage lineage, std::int64_t step) {
    while (lineage.size() > 1 && lineage.back().segment.startStep >= step) {
        lineage.pop_back();
    }
    lineage.back().endStep = std::min(lineage.back().endStep, step);
    return lineage;
}

} // namespace

Reproducer::Reproducer(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                       const std::optional<history::Checkpoint>& from, std::int64_t until,
                       const ProgressCallbacks& callbacks, Detail detail)
    : workspace_(workspace), registry_(registry), run_(run), callbacks_(callbacks), detail_(detail),
      lineage_(history::lineageOf(workspace.catalog(), run)),
      records_(history::checkpointsOn(workspace.catalog(), lineage_, history::Records::All)) {
    const std::int64_t first = from ? from->step() : 0;
    if (const std::optional<history::Checkpoint> next = recordFrom(until)) {
        lineage_ = endingAt(lineage_, next->step());
    }
    history::forEachPoint(
        workspace.catalog(), lineage_, speedMetric,
        [this](const history::Point& point) { windows_.push_back(point); }, first);
    while (from && range_ + 1 < lineage_.size() && lineage_[range_].endStep <= first) {
        ++range_;
    }
    if (!from && lineage_.front().segment.startStep > 0) {
        throwInvalid("What came before step %1 is not in this workspace.",
                     lineage_.front().segment.startStep);
    }
    for (std::size_t i = range_; i < lineage_.size(); ++i) {
        descriptions_.emplace(lineage_[i].segment.id, describe(lineage_[i].segment, i == range_));
    }
    load(from);
}

Reproducer::~Reproducer() = default;

ProbeResult Reproducer::describe(const history::Segment& segment, bool first) const {
    history::Run then = run_;
    then.head = segment;
    then.settings = segment.settings;
    then.progress.step = segment.startStep;
    // The present code and data are compared with those that this very segment ran with.
    const history::Checkpoint own{.segment = segment.id, .progress = then.progress};
    ProbeResult description = probeContinuation(workspace_, registry_, then, own, Continuation::Resume,
                                                {.changes = movedData(run_, segment),
                                                 .agrees = callbacks_.agrees,
                                                 .cancelled = callbacks_.cancelled,
                                                 .keepsProcess = first});
    if (description.objection || !description.failure.empty()) {
        throwInvalid("%1", description.objection ? description.objection->what() : description.failure);
    }
    std::vector<std::string> reasons = {inexactHere(registry_, description.type, segment),
                                        description.inexact};
    std::erase(reasons, std::string());
    if (!reasons.empty()) {
        throwInvalid("What was trained from step %1 on cannot be replayed exactly: %2.", segment.startStep,
                     joined(reasons, "; "));
    }
    return description;
}

void Reproducer::load(const std::optional<history::Checkpoint>& start) {
    learner_.reset();
    then_ = run_;
    then_.head = lineage_[range_].segment;
    const ProbeResult& description = descriptions_.at(then_.head.id);
    const TrainerType& type = description.type;
    then_.settings = type.schema.resolve(description.base.with(description.changes));
    if (start && start->id != then_.head.start) {
        // A script is told of an edit only where the segment began.
        then_.head.inexact.clear();
    }
    const DeviceInfo device =
        deviceLike(*registry_.devices, then_.head.fingerprint, !type.capabilities.inProcess);
    learner_ =
        std::make_unique<Learner>(registry_, type, then_.settings, device.name,
                                  pathLike(type, then_.head, device), detail_ == Detail::EachIteration);
    std::unique_ptr<history::CheckpointReader> reader;
    if (start) {
        reader = std::make_unique<history::CheckpointReader>(workspace_, start->id);
        observer_ = learner_->restore(*reader);
    } else if (type.capabilities.inProcess) {
        loadInitialWeights(workspace_, then_.settings, learner_->state);
    }
    judgedTo_ = progress().step;
    context_ = std::make_unique<TrainerContext>(
        TrainerContext{.workspace = workspace_,
                       .type = type,
                       .run = then_,
                       .trains = true,
                       .stopping = callbacks_.cancelled,
                       .horizon = [this] { return horizon_; },
                       .reproduces = true,
                       .standby = description.standby,
                       .lose = [this](const std::string& cause) { lost_.push_back(cause); }});
    if (!learner_->trainer->begin(*context_, reader.get())) {
        throwInvalid("The replay was cancelled.");
    }
}

std::optional<history::Checkpoint> Reproducer::recordFrom(std::int64_t step) const {
    const auto found = std::ranges::lower_bound(records_, step, {}, &history::Checkpoint::step);
    return found != records_.end() ? std::optional(*found) : std::nullopt;
}

void Reproducer::runTo(std::int64_t step) {
    while (progress().step < std::min(step, lineage_.back().endStep) || learner_->trainer->ahead()) {
        if (callbacks_.cancelled()) {
            throwInvalid("The replay was cancelled.");
        }
        if (progress().step >= lineage_[range_].endStep && range_ + 1 < lineage_.size()) {
            // The next segment began by loading a checkpoint, and so does its reproduction.
            const std::optional<history::Checkpoint> known = recordFrom(progress().step);
            auto [start, lease] = save();
            while (range_ + 1 < lineage_.size() && lineage_[range_].endStep <= progress().step) {
                ++range_;
            }
            load(start);
            lease.reset();
            if (!known || known->id != start.id || !known->hasData()) {
                discardReproduced(workspace_, start.id);
            }
        }
        iterate(step);
        callbacks_.reached(progress().step);
    }
}

void Reproducer::iterate(std::int64_t step) {
    const std::optional<history::Checkpoint> next = recordFrom(progress().step + 1);
    horizon_ = std::min({step, lineage_[range_].endStep, next ? next->step() : step});
    Cadence cadence(then_.settings);
    // Only a script's evaluation can change the state, as one that steps a scheduler does.
    cadence.evaluation = context_->type.capabilities.runsUserCode ? cadence.evaluation : Interval();
    const std::int64_t before = progress().step;
    horizon_ = cadence.evaluation.next(before, horizon_);
    learner_->trainer->advance(learner_->progress);
    const bool ends = !learner_->trainer->takeEvents().finished.empty() || progress().step >= cadence.steps;
    if (!learner_->trainer->ahead() && cadence.evaluates(before, progress().step, ends)) {
        std::ignore = learner_->trainer->evaluate(progress().step, 0);
    }
    followClock();
    if (next && progress().step >= next->step() && !learner_->trainer->ahead()) {
        if (state().digest() == next->digest) {
            ++confirmed_;
        } else if (!contradicted_) {
            contradicted_ = next;
        }
    }
}

/// Closes metric windows at their original steps, and sets the training time to what it originally was.
void Reproducer::followClock() {
    history::Progress& now = learner_->progress;
    const auto window = std::ranges::lower_bound(windows_, now.step, {},
                                                 [](const history::Point& point) { return point.at.step; });
    if (window != windows_.end() && window->at.step == now.step) {
        observer_.windowStart = window->at;
        if (detail_ == Detail::AsRecorded) {
            std::ignore = learner_->trainer->closeWindow();
        }
    }
    const history::Progress& before = observer_.windowStart;
    const history::Progress& after =
        window != windows_.end()
            ? window->at
            : recordFrom(now.step).value_or(history::Checkpoint{.progress = run_.progress}).progress;
    now.seconds = std::lerp(before.seconds, after.seconds,
                            static_cast<double>(now.step - before.step) /
                                static_cast<double>(std::max<std::int64_t>(after.step - before.step, 1)));
}

void Reproducer::requireAgreement() const {
    if (contradicted_ && !lost_.empty()) {
        fail(Fault::Work,
             "The replay does not reach the state that was recorded at step %1, so it is not exact: %2.",
             contradicted_->step(), joined(lost_, "; "));
    }
    if (contradicted_) {
        fail(Fault::Work,
             "The replay does not reach the state that was recorded at step %1, so it is not exact. "
             "espalier-cli verify tells what differs.",
             contradicted_->step());
    }
}

void Reproducer::capture(store::Snapshot& into) {
    learner_->trainer->catchUp();
    learner_->state.forgetSaved();
    learner_->capture(observer_, into);
}

store::Manifest Reproducer::state() {
    capture(snapshot_);
    return history::manifestOf(snapshot_);
}

std::pair<history::Checkpoint, std::shared_ptr<history::Lease>> Reproducer::save(std::int64_t proof) {
    history::Catalog& catalog = workspace_.catalog();
    // Read anew: the run may have been pruned, or another reproduction may have saved this step.
    const std::vector<history::Checkpoint> records =
        history::checkpointsOn(catalog, history::lineageOf(catalog, run_), history::Records::All);
    const auto next = std::ranges::lower_bound(records, progress().step, {}, &history::Checkpoint::step);
    const bool recorded = next != records.end() && next->step() == progress().step;
    if (recorded && next->stored()) {
        return {*next, std::make_shared<history::Lease>(workspace_, next->id)};
    }
    if (!workspace_.writable()) {
        throwInvalid("A replay has to save the state at step %1, and the workspace is read-only.",
                     progress().step);
    }
    const StopRule rule = StopRule::of(context_->type, then_.settings);
    history::forEachPoint(
        catalog, endingAt(lineage_, progress().step), rule.ranking.metric,
        [&](const history::Point& point) { observer_.judge(rule, point.mean); },
        std::exchange(judgedTo_, progress().step));
    store::Snapshot snapshot;
    capture(snapshot);
    if (const std::string broken = snapshot.firstNonFinite(); !broken.empty()) {
        throwInvalid("At step %1, %2 holds a NaN or an infinity. Choose an earlier step.", progress().step,
                     broken);
    }
    const history::Progress at = recorded ? next->progress : progress();
    history::Run owner =
        history::findRun(workspace_, next != records.end() ? next->run : run_.id).value_or(run_);
    owner.head = recorded ? history::findSegment(catalog, next->segment).value_or(history::Segment())
                          : lineage_[range_].segment;
    runTo(proof);
    requireAgreement();

    const CheckpointId id = recorded ? next->id : CheckpointId(newId());
    // The checkpoint is locked before it is listed, so that a run which is training cannot prune it at once.
    const store::Descriptor early = workspace_.lock(id);
    const history::Saved saved =
        history::saveCheckpoint(workspace_, owner, at, snapshot, {}, [](bool) {}, id);
    return {saved.checkpoint, std::make_shared<history::Lease>(workspace_, id)};
}

void discardReproduced(history::Workspace& workspace, const CheckpointId& checkpoint) {
    history::Catalog& catalog = workspace.catalog();
    workspace.writeEvenIfFull([&] {
        const std::optional<history::Checkpoint> record = history::findCheckpoint(catalog, checkpoint);
        const std::optional<history::Run> owner =
            record ? history::findRun(workspace, record->run) : std::nullopt;
        // A run that was resumed from the checkpoint needs it until it has saved another.
        if (!owner ||
            catalog.integer(
                "SELECT 1 FROM runs r JOIN segments s ON s.id = r.head WHERE s.start = ? AND NOT r.deleted"
                " AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE segment = s.id AND status = 0)",
                checkpoint) != 0) {
            return;
        }
        for (const history::PrunePlan::Entry& entry : history::planPruning(workspace, *owner).entries) {
            if (entry.checkpoint.id == checkpoint &&
                std::ranges::all_of(entry.keptFor,
                                    [](history::KeptFor reason) { return reason < history::KeptFor::Pin; })) {
                history::forgetCheckpoints(catalog, {&checkpoint, 1});
            }
        }
    });
    history::reclaimSpace(workspace, history::Reclaim::Quick);
}

} // namespace espalier::run
