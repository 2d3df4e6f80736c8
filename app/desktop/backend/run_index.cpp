#include "app/desktop/backend/run_index.h"

#include "engine/core/error.h"
#include "engine/history/runs/run_filter.h"
#include "engine/history/series/metrics.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace espalier {
namespace {

/// Returns a sort key in which each number is padded, so that run-2 comes before run-10.
std::string naturalKey(const std::string& name) {
    constexpr std::size_t width = 16;
    std::string key;
    for (std::size_t i = 0; i < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
        key += digits > 0 ? std::string(width - std::min(digits, width), '0') + name.substr(i, digits)
                          : name.substr(i, 1);
        i += std::max<std::size_t>(digits, 1);
    }
    return lowered(key);
}

/// Returns an empty Value for a run that has nothing to sort by.
Value sortKey(const RunInfo& info, const std::string& by) {
    const history::Run& run = info.run;
    if (by == ":created") {
        return run.colour;
    }
    if (by == ":name") {
        return naturalKey(run.name);
    }
    if (by == ":score") {
        return info.score && std::isfinite(*info.score)
                   ? Value(history::Ranking::of(run.settings).lowerIsBetter ? -*info.score : *info.score)
                   : Value();
    }
    if (by == ":step" || by == ":state") {
        return by == ":step" ? run.progress.step : static_cast<std::int64_t>(run.state);
    }
    const Value value = run.settings.contains(by) ? run.settings.value(by) : Value();
    return std::holds_alternative<std::int64_t>(value) ? static_cast<double>(std::get<std::int64_t>(value))
                                                       : value;
}

void sortSlots(std::vector<const RunIndex::Slot*>& list, const ListOptions& options) {
    std::vector<std::pair<Value, const RunIndex::Slot*>> keyed;
    for (const RunIndex::Slot* slot : list) {
        keyed.emplace_back(sortKey(*slot->info, options.sortBy), slot);
    }
    std::ranges::sort(keyed, [&](const auto& a, const auto& b) {
        if (a.first == b.first) {
            return a.second->info->run.colour > b.second->info->run.colour;
        }
        return a.first == Value() || b.first == Value() ? b.first == Value()
                                                        : (a.first < b.first) != options.descending;
    });
    std::ranges::copy(keyed | std::views::values, list.begin());
}

} // namespace

const RunIndex::Slot* RunIndex::find(const RunId& run) const {
    const auto found = slots_.find(run);
    return found != slots_.end() ? &found->second : nullptr;
}

void RunIndex::store(history::Run run) {
    Slot& slot = slots_[run.id];
    const history::Run* before = slot.info ? &slot.info->run : nullptr;
    const bool trained =
        before != nullptr ? before->active() || before->head.id != run.head.id : run.head.created > openedAt_;
    if (trained && !run.active() && !run.sideBranch) {
        ended_.push_back(run);
    }
    if (run.active()) {
        active_.insert(run.id);
    } else {
        active_.erase(run.id);
    }
    reshaped_ |= before == nullptr || before->parent != run.parent || before->annotation != run.annotation ||
                 before->active() != run.active();
    changed_ = true;
    for (const auto& [key, value] : run.settings) {
        settingKeys_.insert(key);
    }
    const std::optional<history::Point> point = history::newestPoint(
        workspace_.catalog(), run, valueText(run.settings.value("checkpoint.best_metric")));
    slot.info = std::make_shared<RunInfo>(RunInfo{
        std::move(run), point ? history::Score(point->mean) : std::nullopt, point ? point->wallTime : 0});
    slot.revision = ++counter_;
}

void RunIndex::reread(const RunId& id) {
    if (std::optional<history::Run> run = history::findRun(workspace_, id); run && !run->deleted) {
        store(std::move(*run));
    } else if (slots_.erase(id) > 0) {
        active_.erase(id);
        reshaped_ = true;
    }
}

void RunIndex::refresh() {
    constexpr std::int64_t batch = 1500;
    const std::vector<history::RunChange> changes =
        history::changesAfter(workspace_.catalog(), std::max<std::int64_t>(seen_, 0));
    const bool first = seen_ < 0;
    unread_ = first ? history::newestRunNumber(workspace_.catalog()) : unread_;
    if (!complete()) {
        for (history::Run& run : history::listBriefly(workspace_, unread_ - batch + 1, unread_)) {
            if (!slots_.contains(run.id)) {
                store(std::move(run));
            }
        }
        unread_ -= batch;
    }
    std::set<RunId> moved; // Runs that may have gained or lost forks.
    for (const history::RunChange& change : first ? std::span<const history::RunChange>() : changes) {
        if (!change.checkpoints) {
            const std::shared_ptr<const RunInfo> was =
                slots_.contains(change.run) ? slots_.at(change.run).info : nullptr;
            reread(change.run);
            if (const Slot* now = find(change.run);
                !was || now == nullptr || was->run.head.id != now->info->run.head.id) {
                moved.insert(change.run);
            }
        } else if (slots_.contains(change.run)) {
            slots_.at(change.run).checkpointRevision = ++counter_;
        }
    }
    std::vector<RunId> doubtful;
    for (auto slot = slots_.begin(); !moved.empty() && slot != slots_.end(); ++slot) {
        if (const history::Run& run = slot->second.info->run;
            !run.origin.empty() && (run.parent.empty() || moved.contains(run.parent))) {
            doubtful.push_back(run.id);
        }
    }
    for (const RunId& id : active_) {
        if (history::findRun(workspace_, id).value_or(history::Run()).state ==
            history::RunState::Interrupted) {
            doubtful.push_back(id);
        }
    }
    for (const RunId& id : doubtful) {
        reread(id);
    }
    seen_ = changes.empty() ? std::max<std::int64_t>(seen_, 0) : changes.back().revision;
}

void RunIndex::readAllSettings() {
    if (!std::exchange(hasAllSettings_, true)) {
        for (history::Run& run : history::listRuns(workspace_)) {
            store(std::move(run));
        }
    }
}

std::vector<const RunIndex::Slot*> RunIndex::matching(const ListOptions& options, const Slot* kept) {
    history::RunFilter filter("");
    filterError_.clear();
    try {
        const history::RunFilter typed(options.filter);
        if (typed.readsSettings()) {
            readAllSettings();
        }
        typed.requireKnown({settingKeys_.begin(), settingKeys_.end()});
        filter = typed;
    } catch (const Error& error) {
        if (error.fault() != Fault::Request) {
            throw;
        }
        filterError_ = error.what();
    }
    if (!options.sortBy.starts_with(':')) {
        readAllSettings();
    }
    const bool withArchived = options.withArchived || filter.asksForArchived();
    std::vector<const Slot*> list;
    for (const auto& [id, slot] : slots_) {
        const history::Run& run = slot.info->run;
        if ((withArchived || !run.annotation.archived || run.active()) && !options.deleted.contains(id) &&
            (&slot == kept || filter.matches(run, slot.info->score))) {
            list.push_back(&slot);
        }
    }
    return list;
}

const std::vector<RunIndex::Node>& RunIndex::arrange(const ListOptions& options, const RunId& focused) {
    const bool byContents = !options.filter.empty() || options.sortBy != ListOptions().sortBy;
    if (options == arranged_ && !reshaped_ && !(changed_ && byContents)) {
        return nodes_;
    }
    const bool kept =
        options.filter == arranged_.filter && std::ranges::count(nodes_, find(focused), &Node::slot) > 0;
    std::vector<const Slot*> list = matching(options, kept ? find(focused) : nullptr);
    sortSlots(list, options);
    std::unordered_map<const Slot*, std::vector<const Slot*>> children;
    for (const Slot* slot : list) {
        children[slot];
    }
    for (const Slot* slot : list) {
        const Slot* ancestor = find(slot->info->run.parent);
        for (std::size_t left = slots_.size(); ancestor != nullptr && !children.contains(ancestor); --left) {
            ancestor = left > 0 ? find(ancestor->info->run.parent) : nullptr;
        }
        children[ancestor].push_back(slot);
    }

    nodes_.clear();
    std::vector<Node> stack;
    const auto push = [&](const Slot* of, const Node& like) {
        std::vector<const Slot*>& next = children[of];
        // By age, forks read best in the order of their making, even though families are newest first.
        if (of == nullptr || options.sortBy != ListOptions().sortBy || !options.descending) {
            std::ranges::reverse(next);
        }
        for (const Slot* slot : next) {
            stack.emplace_back(like).slot = slot;
        }
    };
    for (push(nullptr, {nullptr, -1, 0}); !stack.empty();) {
        const Node node = nodes_.emplace_back(stack.back());
        stack.pop_back();
        push(node.slot, {nullptr, static_cast<int>(nodes_.size()) - 1, node.depth + 1, 0,
                         node.hidden || options.folded.contains(node.slot->info->run.id)});
    }
    for (const Node& node : std::views::reverse(nodes_)) {
        if (node.parent >= 0) {
            nodes_[node.parent].descendants += node.descendants + 1;
        }
    }
    arranged_ = options;
    reshaped_ = changed_ = false;
    return nodes_;
}

} // namespace espalier
