#include "app/desktop/backend/run_index.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/series/metrics.h"
#include "engine/study/selection.h"
#include "engine/sweep/trial.h"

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
Value sortKey(const RunIndex::Slot& slot, const std::string& by) {
    const RunInfo& info = *slot.info;
    const history::Run& run = info.run;
    if (by == ":created") {
        return run.colour;
    }
    if (by == ":name") {
        return naturalKey(run.name);
    }
    if (by == ":score") {
        return info.score && std::isfinite(*info.score) && run.state != history::RunState::Failed
                   ? Value(info.ranking.lowerIsBetter ? -*info.score : *info.score)
                   : Value();
    }
    if (by == ":state") {
        return static_cast<std::int64_t>(run.state) * 2 + (run.dropped ? 1 : 0);
    }
    const Value value = cellOf(info, *slot.measures, by);
    const std::optional<double> number = numberIn(value);
    return !number ? value : std::isnan(*number) ? Value() : Value(*number);
}

void sortSlots(std::vector<const RunIndex::Slot*>& list, const ListOptions& options) {
    struct Keyed {
        std::int64_t lasted; ///< In a sweep's ranking, a run that was dropped later stands higher.
        Value key;
        std::int64_t age;
        const RunIndex::Slot* slot;
    };
    std::vector<Keyed> keyed;
    keyed.reserve(list.size());
    for (const RunIndex::Slot* slot : list) {
        const history::Run& run = slot->info->run;
        const bool dropped = run.dropped && options.sortBy == ":score" && !options.sweep.empty();
        keyed.push_back({dropped ? run.progress.step : sweep::Trial::notDropped,
                         sortKey(*slot, options.sortBy), run.colour, slot});
    }
    std::ranges::sort(keyed, [&](const Keyed& a, const Keyed& b) {
        if ((a.key == Value()) != (b.key == Value())) {
            return b.key == Value();
        }
        if (a.lasted == b.lasted && a.key == b.key) {
            return a.age > b.age;
        }
        return (std::tie(a.lasted, a.key) < std::tie(b.lasted, b.key)) != options.descending;
    });
    std::ranges::transform(keyed, list.begin(), &Keyed::slot);
}

bool isIn(const ListOptions& options, const history::Run& run) {
    return !options.sweep.empty() ? run.sweep == options.sweep
                                  : options.project.empty() || run.annotation.project == options.project;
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
    if (run.alert && (before != nullptr ? before->alert != run.alert : run.head.created > openedAt_)) {
        alerted_.push_back(run);
    }
    if (run.active()) {
        active_.insert(run.id);
    } else {
        active_.erase(run.id);
    }
    reshaped_ |= before == nullptr || before->parent != run.parent || before->annotation != run.annotation ||
                 before->active() != run.active() || before->sweep != run.sweep;
    changed_ = true;
    for (const auto& [key, value] : run.settings) {
        settingKeys_.insert(key);
    }
    const std::optional<history::Point> point =
        history::currentPoint(workspace_.catalog(), run, history::Ranking::of(run.settings).metric);
    const bool waiting =
        run.state == history::RunState::Stopped && !run.dropped && runningSweeps_.contains(run.sweep);
    std::erase_if(run.head.settings, [](const auto& setting) { return setting.first != "steps"; });
    run.head.fingerprint.clear();
    slot.info =
        std::make_shared<RunInfo>(RunInfo{std::move(run), point ? history::Score(point->mean) : std::nullopt,
                                          point ? point->wallTime : 0, waiting});
    measure(slot, measuredMetrics_, measuresSize_ && slot.revision == 0);
    slot.revision = ++counter_;
}

void RunIndex::measure(Slot& slot, const std::vector<std::string>& metrics, bool size) {
    if (metrics.empty() && !size) {
        return;
    }
    Measures measures = *slot.measures;
    for (const std::string& key : metrics) {
        measures.metrics.erase(key);
    }
    measures.metrics.merge(study::currentValues(workspace_.catalog(), slot.info->run, metrics));
    measures.bytes = size ? history::bytesOfRun(workspace_.catalog(), slot.info->run.id) : measures.bytes;
    slot.measures = std::make_shared<const Measures>(std::move(measures));
    changed_ = true;
}

void RunIndex::provide(const std::vector<std::string>& columns) {
    std::vector<std::string> metrics;
    bool size = false;
    for (const std::string& column : columns) {
        if (const std::optional<std::string> metric = metricOf(column);
            metric && std::ranges::count(measuredMetrics_, *metric) == 0) {
            metrics.push_back(measuredMetrics_.emplace_back(*metric));
        }
        size |= column == ":size" && !std::exchange(measuresSize_, true);
        if (!column.starts_with(':')) {
            readAllSettings();
        }
    }
    if (!metrics.empty() || size) {
        workspace_.catalog().read([&] {
            for (auto& [id, slot] : slots_) {
                measure(slot, metrics, size);
            }
        });
        ++counter_;
    }
}

void RunIndex::readSweeps() {
    sweeps_ = sweep::listSweeps(workspace_);
    std::set<std::string> running;
    for (const sweep::Sweep& each : sweeps_) {
        if (each.state == history::RunState::Running) {
            running.insert(each.name);
        }
    }
    const std::set<std::string> before = std::exchange(runningSweeps_, running);
    std::vector<RunId> affected;
    for (auto slot = slots_.begin(); before != running && slot != slots_.end(); ++slot) {
        if (const history::Run& run = slot->second.info->run;
            run.state == history::RunState::Stopped &&
            before.contains(run.sweep) != running.contains(run.sweep)) {
            affected.push_back(run.id);
        }
    }
    std::ranges::for_each(affected, [this](const RunId& id) { reread(id); });
}

std::shared_ptr<const Collections> RunIndex::collections(const ListOptions& options) {
    if (complete()) {
        seriesSeen_ = history::addMetricKeys(workspace_.catalog(), seriesSeen_, metricKeys_);
    }
    const std::pair now(reshapings_, std::ssize(settingKeys_) + std::ssize(metricKeys_));
    if (std::exchange(collectedAt_, now) != now || !collections_) {
        Collections found{.settings = settingKeys_, .metrics = metricKeys_};
        for (const auto& [id, slot] : slots_) {
            if (const history::Run& run = slot.info->run; !options.deleted.contains(id)) {
                ++found.projects[run.annotation.project];
                ++found.sweepSizes[run.sweep];
                found.tags.insert(run.annotation.tags.begin(), run.annotation.tags.end());
            }
        }
        found.projects.erase("");
        collections_ = collections_ && *collections_ == found
                           ? collections_
                           : std::make_shared<const Collections>(std::move(found));
    }
    return collections_;
}

void RunIndex::reread(const RunId& id) {
    if (std::optional<history::Run> run = history::findRun(workspace_, id); run && !run->deleted) {
        store(std::move(*run));
    } else if (slots_.erase(id) > 0) {
        active_.erase(id);
        reshaped_ = true;
        ++counter_;
        seriesSeen_ = 0; // The numbers of deleted series are used again.
    }
}

void RunIndex::refresh() {
    constexpr std::int64_t batch = 1500;
    readSweeps();
    const std::vector<history::RunChange> changes =
        history::changesAfter(workspace_.catalog(), std::max<std::int64_t>(seen_, 0));
    const bool first = seen_ < 0;
    unread_ = first ? history::newestRunNumber(workspace_.catalog()) : unread_;
    if (!complete()) {
        for (history::Run& run : history::listBriefly(workspace_, unread_ - batch + 1, unread_)) {
            if (!slots_.contains(run.id)) {
                hasAllSettings_ ? reread(run.id) : store(std::move(run));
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
            measure(slots_.at(change.run), {}, measuresSize_);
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
        std::vector<RunId> ids;
        std::ranges::copy(slots_ | std::views::keys, std::back_inserter(ids));
        std::ranges::for_each(ids, [this](const RunId& id) { reread(id); });
    }
}

/// A filter that cannot be used lets all runs pass, and says why.
history::RunFilter RunIndex::filterOf(const std::string& text) {
    filterError_.clear();
    try {
        history::RunFilter filter(text);
        if (filter.readsSettings()) {
            readAllSettings();
            seriesSeen_ = history::addMetricKeys(workspace_.catalog(), seriesSeen_, metricKeys_);
        }
        std::vector<std::string> columns;
        for (const std::string& metric : filter.requireKnown(settingKeys_, metricKeys_)) {
            columns.push_back(std::string(metricColumn) + metric);
        }
        provide(columns);
        return filter;
    } catch (const Error& error) {
        if (error.fault() != Fault::Request) {
            throw;
        }
        filterError_ = error.what();
        return history::RunFilter("");
    }
}

std::vector<const RunIndex::Slot*> RunIndex::matching(const ListOptions& options, const RunId& kept) {
    const history::RunFilter filter = filterOf(options.filter);
    provide({options.sortBy});
    const bool withArchived = options.withArchived || filter.asksForArchived();
    std::vector<const Slot*> list;
    straggler_ = nullptr;
    for (const auto& [id, slot] : slots_) {
        const history::Run& run = slot.info->run;
        if ((run.annotation.archived && !withArchived && !run.active()) || options.deleted.contains(id)) {
            continue;
        }
        if (isIn(options, run) && filter.matches(run, slot.info->score, slot.measures->metrics)) {
            list.push_back(&slot);
        } else if (id == kept) {
            straggler_ = list.emplace_back(&slot);
        }
    }
    return list;
}

const std::vector<RunIndex::Node>& RunIndex::arrange(const ListOptions& options, const RunId& focused) {
    const bool byContents = !options.filter.empty() || options.sortBy != ListOptions().sortBy;
    if (options == arranged_ && !reshaped_ && !(changed_ && byContents) &&
        (straggler_ == nullptr || straggler_ == find(focused))) {
        return nodes_;
    }
    const auto choice = [](const ListOptions& of) { return std::tie(of.filter, of.project, of.sweep); };
    const bool kept =
        choice(options) == choice(arranged_) && std::ranges::count(nodes_, find(focused), &Node::slot) > 0;
    const std::size_t countBefore = listed_.size();
    listed_ = matching(options, kept ? focused : RunId());
    sortSlots(listed_, options);
    counter_ += choice(options) != choice(arranged_) || listed_.size() != countBefore ? 1 : 0;
    reshapings_ += reshaped_ || options.deleted != arranged_.deleted ? 1 : 0;
    const std::vector<const Slot*>& list = listed_;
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
