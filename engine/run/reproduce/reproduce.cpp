#include "engine/run/reproduce/reproduce.h"

#include "engine/core/error.h"
#include "engine/history/series/metrics.h"
#include "engine/run/loop/system_metrics.h"

#include <algorithm>

namespace espalier::run {
namespace {

void requireState(const Registry& registry, const history::Run& run) {
    if (!registry.trainer(run.trainer).trainable() || !history::whyUnresumable(run.settings).empty()) {
        throwInvalid("'%1' can only be viewed: it has no state to replay.", run.name);
    }
}

} // namespace

std::vector<std::string> differingParts(const store::Manifest& one, const store::Manifest& other) {
    std::set<std::string> names;
    for (const auto& [ours, theirs] : {std::pair{&one, &other}, {&other, &one}}) {
        for (const store::StoredArray& array : ours->arrays) {
            const store::StoredArray* twin = theirs->find(array.info.name);
            if (twin == nullptr || twin->info != array.info || twin->blocks != array.blocks) {
                names.insert(array.info.name);
            }
        }
    }
    return {names.begin(), names.end()};
}

std::string ReproductionPlan::estimate() const {
    return i18n("That replays from step %1 to %2, which took %3.", fromStep(), until,
                seconds < 1 ? i18n("under a second") : duration(seconds)) +
           (until > step
                ? " " +
                      i18n("It keeps the state at step %1, and goes further only to check that it is exact.",
                           step)
                : "") +
           (atBoundary
                ? ""
                : " " +
                      i18n("If step %1 lies within an iteration, it goes on to that iteration's end.", step));
}

ReproductionPlan planReproduction(history::Workspace& workspace, const Registry& registry,
                                  const history::Run& run, std::int64_t step) {
    requireState(registry, run);
    if (step < 0 || step > run.progress.step) {
        throwInvalid("'%1' has trained to step %2, so it has no step %3.", run.name, run.progress.step, step);
    }
    history::Catalog& catalog = workspace.catalog();
    const history::Lineage lineage = history::lineageOf(catalog, run);
    const bool usersCode =
        registry.capabilitiesOf(run.trainer).runsUserCode ||
        (run.settings.contains("env.software") && !run.settings.text("env.software").empty());
    ReproductionPlan plan{.run = run, .step = step, .until = step};
    const std::vector<history::Checkpoint> records =
        history::checkpointsOn(catalog, lineage, history::Records::All);
    const auto next = std::ranges::lower_bound(records, step, {}, &history::Checkpoint::step);
    plan.until = usersCode && next != records.end() ? next->step() : step;
    // With no digest after the step, the last one before it has to serve as proof.
    const std::int64_t latest =
        usersCode && next == records.end() && !records.empty() ? records.back().step() - 1 : step;
    for (const history::Checkpoint& record : records) {
        if (record.stored() && record.step() <= latest) {
            plan.from = record;
        }
        if (record.stored() &&
            (!plan.nearest || std::abs(record.step() - step) < std::abs(plan.nearest->step() - step))) {
            plan.nearest = record;
        }
    }
    const history::Progress pace = history::lastPoint(catalog, lineage, speedMetric, plan.until)
                                       .value_or(history::Point{run.progress})
                                       .at;
    const auto recordedAt = [&](const std::string& key) {
        return history::lastPoint(catalog, lineage, key, step).value_or(history::Point()).at.step == step;
    };
    plan.atBoundary = (next != records.end() && next->step() == step) ||
                      std::ranges::any_of(history::metricKeys(catalog, lineage), recordedAt);
    plan.seconds = pace.seconds * static_cast<double>(plan.until - plan.fromStep()) /
                   static_cast<double>(std::max<std::int64_t>(pace.step, 1));
    return plan;
}

Reproduced reproduce(history::Workspace& workspace, const Registry& registry, const ReproductionPlan& plan,
                     const ProgressCallbacks& callbacks) {
    try {
        if (plan.from && plan.from->step() == plan.step) {
            return {history::requireValid(workspace, {plan.run, plan.from->id})};
        }
        const std::vector<history::Checkpoint> before = history::checkpointsOn(
            workspace.catalog(), history::lineageOf(workspace.catalog(), plan.run), history::Records::Valid);
        Reproducer reproducer(workspace, registry, plan.run, plan.from, plan.until, callbacks);
        reproducer.runTo(plan.step);
        Reproduced result;
        std::tie(result.valid.checkpoint, result.valid.lease) = reproducer.save(plan.until);
        result.made = std::ranges::count(before, result.valid.checkpoint.id, &history::Checkpoint::id) == 0;

        result.valid.notice = i18n("Replayed to step %1. Recorded digests that it reached on the way: %2.",
                                   result.valid.checkpoint.step(), reproducer.confirmed());
        if (result.valid.checkpoint.step() != plan.step) {
            result.valid.notice +=
                " " + i18n("Step %1 lies within the iteration that ends there.", plan.step);
        }
        return result;
    } catch (const Error& error) {
        if (!plan.nearest || callbacks.cancelled() || error.code() == ErrorCode::NeedsConsent) {
            throw;
        }
        fail(error.fault(), "%1 The nearest saved checkpoint is %2@%3.", error.what(), plan.run.name,
             std::to_string(plan.nearest->step()));
    }
}

std::string Verification::text() const {
    std::vector<std::string> lines = leftOut;
    if (!differs) {
        lines.push_back(i18n("identical: the replay reached each recorded digest, %1 in all.", confirmed));
        return joined(lines, "\n");
    }
    lines.push_back(
        i18n("different: replayed from step %1, the checkpoint at step %2 is the first with another digest.",
             from, differs->step()));
    for (const std::string& cause : causes) {
        lines.push_back(i18n("Cause: %1.", cause));
    }
    if (!parts.empty()) {
        lines.push_back(i18n("What differs at step %1: %2.", partsAt, joined(parts)));
    }
    return joined(lines, "\n");
}

Verification verifyRun(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                       const ProgressCallbacks& callbacks) {
    requireState(registry, run);
    const std::vector<history::Checkpoint> records = history::checkpointsOn(
        workspace.catalog(), history::lineageOf(workspace.catalog(), run), history::Records::All);
    Verification verdict;
    std::optional<history::Checkpoint> from;
    for (const history::Checkpoint& to : records) {
        if (to.step() > run.originStep && (to.stored() || &to == &records.back())) {
            try {
                // A run that is training must not prune the checkpoint meanwhile.
                const auto theirs =
                    to.stored() ? std::make_unique<history::CheckpointReader>(workspace, to.id) : nullptr;
                Reproducer reproducer(workspace, registry, run, from, to.step(), callbacks);
                reproducer.runTo(to.step());
                verdict.confirmed += reproducer.confirmed();
                if (reproducer.contradicted()) {
                    verdict.differs = reproducer.contradicted();
                    verdict.causes = reproducer.lost();
                    verdict.from = from ? from->step() : 0;
                    verdict.parts =
                        theirs ? differingParts(reproducer.state(), theirs->manifest()) : verdict.parts;
                    verdict.partsAt = to.step();
                    return verdict;
                }
            } catch (const Error& error) {
                if (error.fault() != Fault::Request || callbacks.cancelled() ||
                    error.code() == ErrorCode::NeedsConsent) {
                    throw;
                }
                verdict.leftOut.push_back(i18n("Not compared, up to step %1: %2", to.step(), error.what()));
            }
        }
        if (to.hasData() && !to.stored()) {
            verdict.leftOut.push_back(
                i18n("The checkpoint at step %1 is damaged, so only its digest counts.", to.step()));
        }
        from = to.stored() ? to : from;
    }
    if (verdict.confirmed == 0) {
        throwInvalid("%1", verdict.leftOut.empty()
                               ? i18n("'%1' has recorded no digest to compare with.", run.name)
                               : verdict.leftOut.back());
    }
    return verdict;
}

} // namespace espalier::run
