#include "app/desktop/backend/view_reader.h"

#include "app/desktop/backend/side_by_side.h"
#include "engine/core/error.h"
#include "engine/formats/run_log.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/saved_views.h"
#include "engine/run/plan/launch.h"
#include "engine/run/plan/remote.h"
#include "widgets/style/format.h"

#include <algorithm>
#include <ranges>

namespace espalier {
namespace {

using namespace std::chrono_literals;
using Nodes = std::vector<RunIndex::Node>;

constexpr std::size_t mostCompared = 100;
constexpr std::size_t mostAlbums = 4;
constexpr qsizetype longestLog = 120'000;

/// How long each of a view's two long reads may take.
constexpr std::chrono::milliseconds patience(bool hurried) {
    return hurried ? 3ms : 100ms;
}

const history::Run& runOf(const RunIndex::Node& node) {
    return node.slot->info->run;
}

/// The indices from the root of the node's family to beyond its last descendant.
std::pair<int, int> familyOf(const Nodes& nodes, int index) {
    while (nodes[index].parent >= 0) {
        index = nodes[index].parent;
    }
    return {index, index + nodes[index].descendants + 1};
}

QString shortened(const QString& log) {
    return log.size() <= longestLog
               ? log
               : log.left(log.lastIndexOf('\n', longestLog / 6) + 1) + "\n[" +
                     ShownRun::tr("The middle is left out here. 'espalier-cli log' prints it.") + "]\n" +
                     log.right(longestLog * 5 / 6);
}

} // namespace

bool ViewReader::inTime(WorkspaceView& view) const {
    const bool left = Clock::now() < deadline_;
    view.complete &= left;
    return left;
}

std::shared_ptr<const WorkspaceView> ViewReader::readIfChanged(const Focus& focus) {
    history::Catalog& catalog = workspace_.catalog();
    const Clock::time_point now = Clock::now();
    const std::int64_t revision = catalog.revision();
    // Some changes commit nothing, so they are polled: a process's death, free memory, a checkpoint's age.
    const bool due = now - readAt_ > (index_.active().empty() ? 10s : 1s);
    const bool logOwed = focus.scope.tab == Tab::Log && logReadAt_ < readAt_;
    if (last_ && last_->complete && last_->focus == focus && revision == revision_ && !due && !logOwed &&
        !ledger_.hasNews()) {
        return nullptr;
    }
    // A slow read for every frame of a pan would take the time that the frames need, so it waits for a pause.
    if (std::exchange(askedZoom_, focus.scope.zoom) != focus.scope.zoom && lastTook_ > 3ms) {
        return nullptr;
    }
    revision_ = revision;
    readAt_ = now;
    lease(focus);
    if (focus.study.asTable) {
        index_.readAllSettings();
    }
    index_.refresh();
    // A table that has been sorted or filtered is sent at once, and the runs that it brings into the plots
    // follow.
    hurried_ = last_ && focus.study.asTable && last_->focus.list != focus.list;

    auto view = std::make_shared<WorkspaceView>();
    view->focus = focus;
    view->complete = index_.complete() && !hurried_;
    const Nodes& nodes = index_.arrange(focus.list, focus.run);
    view->collections = index_.collections(focus.list);
    view->sweeps = index_.sweeps();
    view->savedViews = history::savedViews(catalog);
    study_.readListed(*view, hurried_);
    const std::vector<int> chosen = readList(*view, nodes);
    readSelectionSize(*view);
    readFocused(*view);
    const std::vector<ShownRun*> runs = readShown(*view, nodes, chosen);
    view->whole = wholeRange(runs, focus.scope.measure);
    study_.readRest(*view, runs);
    readCurves(*view, runs);
    readTab(*view, runs);
    view->plots = plotsOf(runs, registry_, *view);
    applyColours(*view);
    lightAncestry(*view);

    const bool machineDue = !last_ || now - machineReadAt_ > 2s;
    machineReadAt_ = machineDue ? now : machineReadAt_;
    view->devices = machineDue ? registry_.devices->list() : last_->devices;
    view->queue = queueRows(ledger_.read(), index_, view->devices);
    view->bytes = machineDue || index_.active().empty() ? history::workspaceBytes(catalog) : last_->bytes;
    std::error_code ignored;
    view->freeBytes = static_cast<std::int64_t>(std::filesystem::space(workspace_.root(), ignored).available);
    view->writable = workspace_.writable();
    view->ended = index_.takeEnded();
    view->alerted = index_.takeAlerted();
    lastTook_ = Clock::now() - now;
    return last_ = view;
}

void ViewReader::lease(const Focus& focus) {
    std::set<CheckpointId> wanted(focus.pending.begin(), focus.pending.end());
    wanted.insert(focus.checkpoint);
    wanted.erase(CheckpointId());
    std::erase_if(leases_, [&](const auto& held) { return !wanted.contains(held.first); });
    for (const CheckpointId& checkpoint : wanted) {
        try {
            leases_.try_emplace(checkpoint, workspace_, checkpoint);
        } catch (const Error& error) {
            // The checkpoint was pruned before the click arrived, and the view will show that.
            if (error.fault() != Fault::Request) {
                throw;
            }
        }
    }
}

/// Returns the indices of the nodes to show.
std::vector<int> ViewReader::readList(WorkspaceView& view, const Nodes& nodes) {
    const Focus& focus = view.focus;
    const auto focused = std::ranges::find(nodes, index_.find(focus.run), &RunIndex::Node::slot);
    const auto [familyFrom, familyTo] =
        focused != nodes.end() ? familyOf(nodes, static_cast<int>(focused - nodes.begin())) : std::pair(0, 0);
    if (focus.study.asTable && (focused == nodes.end() || !study_.admits(focused->slot))) {
        const auto first =
            std::ranges::find_if(index_.listed(), std::bind_front(&StudyReader::admits, &study_));
        view.replacement = first != index_.listed().end() ? (*first)->info->run.id : RunId();
    } else if (focused == nodes.end() && !nodes.empty()) {
        const auto latest = std::ranges::max_element(nodes, {}, [](const RunIndex::Node& node) {
            return std::tuple(!node.hidden, !runOf(node).sideBranch, runOf(node).head.created);
        });
        view.replacement = runOf(*latest).id;
    }
    const bool several = focus.selected.size() > 1;
    std::vector<int> chosen;
    view.list.reserve(nodes.size());
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const RunIndex::Node& node = nodes[i];
        const RunId& id = runOf(node).id;
        const bool selected = several ? focus.selected.contains(id) : nodes.begin() + i == focused;
        const auto byHand = focus.overrides.find(id);
        const bool wanted = study_.admits(node.slot) &&
                            (byHand != focus.overrides.end() ? byHand->second
                             : several ? selected
                                       : focus.study.asTable || (i >= familyFrom && i < familyTo));
        const bool shown = wanted && (chosen.size() < WorkspaceView::mostShown || id == focus.run);
        view.notShown += wanted && !shown ? 1 : 0;
        if (shown) {
            chosen.push_back(i);
        }
        // With a checkpoint selected, actions apply only to that checkpoint's run.
        if (focus.checkpoint.empty() ? selected && (!several || study_.admits(node.slot)) : id == focus.run) {
            view.selection.push_back(node.slot->info);
        }
        if (!node.hidden) {
            view.list.push_back({node.slot->info, node.depth, node.descendants,
                                 node.descendants > 0 && focus.list.folded.contains(id), shown});
        }
    }
    view.matchCount = nodes.size();
    view.runCount = index_.size() - std::ranges::count_if(focus.list.deleted, [&](const RunId& id) {
                        return index_.find(id) != nullptr;
                    });
    view.filterError = index_.filterError();
    for (const RunId& id : index_.active()) {
        ++(index_.find(id)->info->run.state == history::RunState::Running ? view.running : view.queued);
    }
    return chosen;
}

void ViewReader::readSelectionSize(WorkspaceView& view) {
    if (view.selection.size() < (view.focus.study.asTable ? 1 : 2)) {
        return;
    }
    std::pair<std::set<RunId>, std::int64_t> now;
    for (const auto& info : view.selection) {
        now.first.insert(info->run.id);
        now.second = std::max(now.second, index_.find(info->run.id)->checkpointRevision);
    }
    view.selectionFrees = last_ && last_->selectionFrees && now == sized_
                              ? last_->selectionFrees
                              : history::bytesFreedByDeleting(workspace_.catalog(), now.first);
    sized_ = std::move(now);
}

void ViewReader::applyColours(WorkspaceView& view) const {
    const auto tintOf = [&](const RunId& run) { return view.colouring->tintOf(shown_.at(run).run); };
    for (ListEntry& entry : view.list) {
        entry.colour = view.colouring->tintOf(entry.info->run);
    }
    for (Lane& lane : view.lanes) {
        lane.colour = tintOf(lane.run.toStdString());
    }
    for (Album& album : view.albums) {
        album.colour = tintOf(album.run);
    }
}

void ViewReader::lightAncestry(WorkspaceView& view) const {
    const RunIndex::Slot* slot = index_.find(view.focus.run);
    if (slot == nullptr || view.focus.list.sweep.empty() || slot->info->run.origin.empty()) {
        return;
    }
    for (std::int64_t until = slot->info->run.progress.step;
         slot != nullptr && !view.lit.contains(qs(slot->info->run.id));
         slot = index_.find(slot->info->run.parent)) {
        view.lit[qs(slot->info->run.id)] =
            static_cast<double>(std::exchange(until, slot->info->run.originStep));
    }
}

void ViewReader::readFocused(WorkspaceView& view) {
    const Focus& focus = view.focus;
    const RunIndex::Slot* slot = index_.find(focus.run);
    if (slot == nullptr || view.selection.empty()) {
        return;
    }
    history::Catalog& catalog = workspace_.catalog();
    ShownRun& shown = shown_.try_emplace(focus.run, workspace_, registry_).first->second;
    shown.update(*slot, &focus);
    const RunIndex::Slot* parent = index_.find(shown.run.parent);
    view.current = {shown.run,     slot->info->score, parent != nullptr ? parent->info->run.name : "",
                    shown.waiting, shown.unusable,    shown.lineage,
                    shown.plan};
    view.preview = shown.preview;
    if (!shown.unusable.empty()) {
        return;
    }
    if (shown.run.alert) {
        view.healthy = history::newestValidUpTo(catalog, shown.run, shown.run.alert->healthyStep);
    }
    if (last_ && last_->current && last_->current->plan == shown.plan) {
        std::tie(view.newest, view.checkpoint, view.keptBytes) =
            std::tie(last_->newest, last_->checkpoint, last_->keptBytes);
        return;
    }
    view.newest = history::newestValid(catalog, shown.run);
    std::vector<CheckpointId> own;
    for (const history::PrunePlan::Entry& entry : shown.plan->entries) {
        const history::Checkpoint& checkpoint = entry.checkpoint;
        if (checkpoint.hasData()) {
            own.push_back(checkpoint.id);
        }
        if (checkpoint.id == focus.checkpoint && checkpoint.hasData()) {
            view.checkpoint = {entry, history::footprintOf(catalog, checkpoint.id),
                               run::inexactHere(registry_, registry_.trainer(shown.run.trainer),
                                                history::segmentAfter(shown.lineage, checkpoint.step() - 1)),
                               history::forksHolding(catalog, checkpoint.id),
                               run::machineOf(history::awayAt(catalog, checkpoint.id))};
        }
    }
    view.keptBytes = history::bytesNeededBy(catalog, own);
}

std::vector<ShownRun*> ViewReader::readShown(WorkspaceView& view, const Nodes& nodes,
                                             const std::vector<int>& chosen) {
    deadline_ = Clock::now() + patience(hurried_);
    std::set<RunId> wanted = {view.focus.run};
    std::vector<ShownRun*> runs;
    std::map<RunId, int> laneOf;
    for (const int index : chosen) {
        const RunIndex::Node& node = nodes[index];
        const RunId& id = *wanted.insert(runOf(node).id).first;
        ShownRun& shown = shown_.try_emplace(id, workspace_, registry_).first->second;
        // A training run changes with every view, so it must not use up the time of runs not yet read.
        if (id != view.focus.run && !shown.isCurrent(*node.slot) && (shown.revision > 0 || inTime(view))) {
            shown.update(*node.slot, nullptr);
        }
        if (shown.revision == 0 || !shown.unusable.empty()) {
            continue;
        }
        runs.push_back(&shown);
        view.shown.push_back(id);
        if (registry_.trainer(shown.run.trainer).policy) {
            view.playable.insert(id);
        }
        if (!node.hidden) {
            laneOf[id] = static_cast<int>(view.lanes.size());
            Lane& lane = view.lanes.emplace_back(shown.lane);
            lane.parent = laneOf.contains(shown.run.parent) ? laneOf.at(shown.run.parent) : -1;
            lane.descendants = node.descendants;
            lane.folded = node.descendants > 0 && view.focus.list.folded.contains(id);
        }
    }
    view.lanes = inDrawingOrder(std::move(view.lanes));
    if (!hurried_) {
        std::erase_if(shown_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    }
    return runs;
}

void ViewReader::readCurves(WorkspaceView& view, std::span<ShownRun* const> runs) {
    const Scope& scope = view.focus.scope;
    // The more curves, the coarser each: that bounds memory, and a crowd hides the difference.
    const std::int64_t most =
        std::clamp<std::int64_t>(200'000 / std::max<std::int64_t>(1, std::ssize(runs)), 200, 4000);
    deadline_ = Clock::now() + patience(hurried_);
    for (ShownRun* shown : runs) {
        std::erase_if(shown->curves, [&](const auto& entry) { return !scope.metrics.contains(entry.first); });
        const CurveReader::Request request{shown->revision, most, scope.measure, scope.zoom};
        for (const std::string& key : scope.tab == Tab::Plots ? scope.metrics : std::set<std::string>()) {
            // Adding a live curve's new points is quick, and never has to wait.
            if (std::ranges::binary_search(shown->keys, key) &&
                (shown->curves[key].covers(request) || inTime(view))) {
                shown->curves[key].read(workspace_, shown->lineage, key, request);
            }
        }
    }
}

void ViewReader::readTab(WorkspaceView& view, std::span<ShownRun* const> runs) {
    const Tab tab = view.focus.scope.tab;
    if (tab == Tab::Compare) {
        view.comparison = std::make_shared<Comparison>(
            compare(runs.first(std::min(runs.size(), mostCompared)), registry_, view));
    } else if (tab == Tab::Watch && view.focused() != nullptr) {
        view.albums = {shown_.at(view.focus.run).album()};
        for (ShownRun* shown : runs) {
            if (shown->run.id != view.focus.run && view.albums.size() < mostAlbums &&
                !shown->album().steps->empty()) {
                view.albums.push_back(shown->album());
            }
        }
    } else if (const RunView* focused = view.focused(); tab == Tab::Log && focused != nullptr) {
        const bool recent = last_ && last_->focus == view.focus && readAt_ - logReadAt_ < 500ms;
        view.log = recent ? last_->log : shortened(qs(formats::runLog(workspace_, registry_, focused->run)));
        logReadAt_ = recent ? logReadAt_ : readAt_;
    } else if (tab == Tab::Log) {
        logReadAt_ = readAt_;
    }
}

} // namespace espalier
