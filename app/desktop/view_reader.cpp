#include "app/desktop/view_reader.h"

#include "engine/core/error.h"
#include "engine/history/metrics.h"
#include "engine/history/runs.h"
#include "engine/run/launch.h"

#include <algorithm>

namespace espalier {
namespace {

/// Depth first: the newest family on top, and within a family the forks in the order of their making.
std::vector<RunView> inTreeOrder(const std::vector<Run>& runs) {
    std::multimap<Id, const Run*> children;
    for (const Run& run : runs) {
        children.emplace(run.parent, &run);
    }
    std::vector<std::pair<const Run*, int>> stack;
    for (auto [root, end] = children.equal_range({}); root != end; ++root) {
        stack.emplace_back(root->second, 0);
    }
    std::vector<RunView> ordered;
    while (!stack.empty()) {
        const auto [run, depth] = stack.back();
        stack.pop_back();
        ordered.push_back({.run = *run, .depth = depth});
        for (auto [begin, child] = children.equal_range(run->id); child != begin;) {
            stack.emplace_back((--child)->second, depth + 1);
        }
    }
    return ordered;
}

void markShown(std::vector<RunView>& runs, const Focus& focus) {
    for (auto root = runs.begin(); root != runs.end();) {
        const auto end =
            std::find_if(root + 1, runs.end(), [](const RunView& view) { return view.depth == 0; });
        const bool inFocus =
            std::any_of(root, end, [&](const RunView& view) { return view.run.id == focus.run; });
        for (; root != end; ++root) {
            const auto chosen = focus.overrides.find(root->run.id);
            root->shown = chosen != focus.overrides.end() ? chosen->second : inFocus;
        }
    }
}

} // namespace

std::shared_ptr<const WorkspaceView> ViewReader::readIfChanged(const Focus& focus) {
    Catalog& catalog = workspace_.catalog();
    // A process that dies commits nothing, so an unchanged catalog is still read now and then.
    const bool anyActive =
        last_ && std::ranges::any_of(last_->runs, [](const RunView& view) { return view.run.active(); });
    const std::int64_t revision = catalog.revision();
    const double now = wallTime();
    if (last_ && last_->focus == focus && revision == revision_ &&
        std::abs(now - readAt_) < (anyActive ? 1 : 10)) {
        return nullptr;
    }
    revision_ = revision;
    readAt_ = now;
    if (std::abs(now - devicesReadAt_) > 2) {
        devices_ = platform_.devices->list();
        devicesReadAt_ = now;
    }
    hold(focus);

    auto view = std::make_shared<WorkspaceView>();
    view->focus = focus;
    catalog.read([&] {
        readRuns(*view, listRuns(workspace_));
        if (const RunView* focused = view->focused()) {
            readFocused(*view, *focused);
        }
        view->bytes = workspaceBytes(catalog);
    });
    // Within one transaction, a run whose process ended cleanly meanwhile looks interrupted.
    for (const RunView& entry : view->runs) {
        if (entry.run.state == RunState::Interrupted &&
            findRun(workspace_, entry.run.id).value_or(Run()).state != RunState::Interrupted) {
            return nullptr;
        }
    }
    std::error_code ignored;
    view->freeBytes = static_cast<std::int64_t>(std::filesystem::space(workspace_.root(), ignored).available);
    view->devices = devices_;
    view->writable = workspace_.writable();
    return last_ = view;
}

void ViewReader::hold(const Focus& focus) {
    std::set<Id> wanted(focus.pending.begin(), focus.pending.end());
    wanted.insert(focus.checkpoint);
    wanted.erase(Id());
    std::erase_if(holds_, [&](const auto& held) { return !wanted.contains(held.first); });
    for (const Id& checkpoint : wanted) {
        try {
            holds_.try_emplace(checkpoint, workspace_, checkpoint);
        } catch (const Error& error) {
            // It was pruned before the click arrived, and the view will show that.
            if (error.fault() != Fault::Request) {
                throw;
            }
        }
    }
}

void ViewReader::readRuns(WorkspaceView& view, const std::vector<Run>& runs) {
    view.runs = inTreeOrder(runs);
    markShown(view.runs, view.focus);
    std::map<Id, Cached> kept;
    for (RunView& entry : view.runs) {
        const Run& run = entry.run;
        Cached& cached = kept[run.id] = std::move(cache_[run.id]);
        // While its head stays, a line only grows; an interruption is the one thing that shortens it.
        if (cached.head != run.head.id || cached.step > run.progress.step) {
            cached = {.head = run.head.id};
        }
        const std::string metric = Ranking::of(run.settings).metric;
        if (cached.step != run.progress.step || cached.scoreMetric != metric) {
            const auto point =
                lastPoint(workspace_.catalog(), lineOf(workspace_.catalog(), run), metric, run.progress.step);
            cached.score = point ? Score(point->mean) : std::nullopt;
            cached.scoreMetric = metric;
            cached.step = run.progress.step;
        }
        entry.score = cached.score;
        if (entry.shown || run.id == view.focus.run) {
            readDetails(entry, cached);
        } else {
            cached.curves.clear();
        }
    }
    cache_ = std::move(kept);
}

void ViewReader::readDetails(RunView& view, Cached& cached) {
    try {
        std::ignore = platform_.trainer(view.run.trainer).schema.accept(view.run.settings);
    } catch (const Error& error) {
        view.unusable = error.what();
        view.shown = false;
        return;
    }
    Catalog& catalog = workspace_.catalog();
    view.line = lineOf(catalog, view.run);
    view.plan = planPruning(workspace_, view.run, Records::All);
    for (const std::string& key : metricKeys(catalog, view.line)) {
        CurvePoints& curve = cached.curves[key];
        std::vector<CurvePoint> fresh;
        forEachPoint(
            catalog, view.line, key,
            [&](const Point& point) {
                fresh.push_back({static_cast<double>(point.at.step), point.mean, point.min, point.max});
            },
            curve ? static_cast<std::int64_t>(curve->back().step) : -1);
        if (!fresh.empty()) {
            if (curve) {
                fresh.insert(fresh.begin(), curve->begin(), curve->end());
            }
            curve = std::make_shared<const std::vector<CurvePoint>>(std::move(fresh));
        }
    }
    view.curves = cached.curves;
}

void ViewReader::readFocused(WorkspaceView& view, const RunView& focused) {
    Catalog& catalog = workspace_.catalog();
    view.newest = newestSound(catalog, focused.line);
    std::vector<Id> own;
    for (const PrunePlan::Entry& entry : focused.plan.entries) {
        const Checkpoint& checkpoint = entry.checkpoint;
        if (checkpoint.hasData()) {
            own.push_back(checkpoint.id);
        }
        if (checkpoint.id == view.focus.checkpoint && checkpoint.hasData()) {
            const Segment& segment = segmentAfter(focused.line, checkpoint.step() - 1);
            const auto forks = std::ranges::count_if(view.runs, [&](const RunView& other) {
                return other.run.origin == checkpoint.id && other.run.holdsOrigin;
            });
            view.checkpoint = {entry, footprintOf(catalog, checkpoint.id),
                               inexactHere(platform_, platform_.trainer(focused.run.trainer), segment),
                               static_cast<int>(forks)};
        }
    }

    view.keptBytes = bytesNeededBy(catalog, own);

    if (!view.focus.preview.empty()) {
        view.preview = lossUnder(workspace_, focused.run, view.focus.preview);
    }
}

} // namespace espalier
