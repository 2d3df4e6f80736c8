#include "engine/data/tables/categories.h"

#include "engine/data/tables/names.h"

#include <algorithm>
#include <numeric>

namespace espalier::data {
namespace {

constexpr std::int64_t fewestToJudge = 20;
constexpr std::int64_t enoughToJudge = 100'000;
constexpr std::size_t maxEntries = 1'000'000;

} // namespace

std::int32_t Categories::add(std::string_view value) {
    if (stopped_) {
        return 0;
    }
    auto known = bySpelling_.find(value);
    if (known == bySpelling_.end()) {
        // The zero byte keeps the order of the keys without case.
        const std::string key = keepsCase_ ? nameKey(value) + '\0' + casedKey(value) : nameKey(value);
        const auto [place, added] = byKey_.emplace(key, static_cast<std::int32_t>(entries_.size()));
        if (added) {
            entries_.push_back({std::string(value), place->first});
        } else if (Entry& entry = entries_[place->second];
                   entry.otherCases.size() < 3 && casedKey(value) != casedKey(entry.name)) {
            entry.otherCases.emplace_back(value);
        }
        known = bySpelling_.emplace(value, place->second).first;
    }
    ++entries_[known->second].count;
    stopped_ = (++count_ == enoughToJudge && areIdentifiers()) || entries_.size() > maxEntries;
    return known->second;
}

bool Categories::areIdentifiers() const {
    return stopped_ || (!declared_ && count_ >= fewestToJudge && std::ssize(entries_) * 10 > count_ * 9);
}

Categories::Order Categories::order(std::size_t most) const {
    std::vector<std::size_t> kept(entries_.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::ranges::sort(kept, {}, [&](std::size_t i) -> std::string_view { return entries_[i].key; });
    if (kept.size() > most) {
        std::ranges::stable_sort(kept, std::greater(), [&](std::size_t i) { return entries_[i].count; });
        kept.resize(most - 1);
        std::ranges::sort(kept, {}, [&](std::size_t i) -> std::string_view { return entries_[i].key; });
    }
    Order result{{}, std::vector(entries_.size(), static_cast<float>(kept.size()))};
    for (const std::size_t i : kept) {
        result.places[i] = static_cast<float>(result.names.size());
        result.names.push_back(entries_[i].name);
    }
    if (kept.size() < entries_.size()) {
        result.names.emplace_back("(other)"); // Not translated, since it is part of the data's meaning.
    }
    return result;
}

} // namespace espalier::data
