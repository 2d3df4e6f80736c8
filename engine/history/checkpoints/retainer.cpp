#include "engine/history/checkpoints/retainer.h"

#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace espalier::history {
namespace {

std::int64_t revisionOf(Catalog& catalog, const RunId& run) {
    return catalog.integer("SELECT n FROM changes WHERE run = ? AND checkpoints = 1", run);
}

} // namespace

void Retainer::remember(Catalog& catalog, const Checkpoint& checkpoint) {
    ids_.push_back(checkpoint.id);
    candidates_.push_back(
        {checkpoint.step(), policy_.ranking.scoreOf(catalog, checkpoint), checkpoint.pinned});
    bytes_.push_back(policy_.maxBytes > 0 ? bytesNeededBy(catalog, {&checkpoint.id, 1}) : 0);
}

void Retainer::refresh(Catalog& catalog, const Run& run) {
    const RetentionPolicy policy = RetentionPolicy::of(run.settings);
    const std::int64_t revision = revisionOf(catalog, run.id);
    if (revision_ != revision || policy_ != policy) {
        *this = {};
        policy_ = policy;
        for (const Checkpoint& checkpoint : checkpointsOf(catalog, run.id, Records::Valid)) {
            remember(catalog, checkpoint);
        }
        revision_ = revision;
    }
    run_ = run.id;
    originStep_ = run.originStep;
}

void Retainer::beforeAdding(Workspace& workspace, const RunId& run) {
    refresh(workspace.catalog(), readRun(workspace, run));
}

void Retainer::afterAdding(Workspace& workspace, const CheckpointId& added) {
    Catalog& catalog = workspace.catalog();
    revision_.reset();
    remember(catalog, requireData(catalog, added));
    if (policy_.maxBytes > 0 && std::reduce(bytes_.begin(), bytes_.end()) > policy_.maxBytes) {
        forgetExpired(workspace, run_);
        return;
    }
    forgetExpired(workspace, {});
    const std::vector<bool> kept = keptByRules(candidates_, policy_, originStep_);
    for (std::size_t i = kept.size(); i-- > 0;) {
        if (!kept[i] && !candidates_[i].pinned && !startsFork(catalog, ids_[i]) &&
            !workspace.isLocked(ids_[i])) {
            forgetCheckpoints(catalog, {&ids_[i], 1});
            const auto place = static_cast<std::ptrdiff_t>(i);
            ids_.erase(ids_.begin() + place);
            candidates_.erase(candidates_.begin() + place);
            bytes_.erase(bytes_.begin() + place);
        }
    }
    revision_ = revisionOf(catalog, run_);
}

bool Retainer::wouldRank(Catalog& catalog, const Run& run, double score) {
    refresh(catalog, run);
    const auto isBetter = [&](const Candidate& other) {
        return other.score && std::isfinite(*other.score) && policy_.ranking.better(*other.score, score);
    };
    return std::isfinite(score) && std::ranges::count_if(candidates_, isBetter) < policy_.keepBest;
}

} // namespace espalier::history
