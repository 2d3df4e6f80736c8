#include "engine/formats/logs/log_source.h"

#include "engine/core/error.h"
#include "engine/data/reading.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace espalier::formats {
namespace {

constexpr std::int64_t largestYaml = 1 << 20;
constexpr int mostNodes = 10'000;
constexpr int deepest = 8;

/// `room` counts the nodes down, because aliases let a small file hold any number of them.
void flatten(const YAML::Node& node, const std::string& key, int depth, int& room, Settings& into) {
    if (--room < 0 || depth > deepest) {
        return;
    }
    if (node.IsMap()) {
        for (auto entry = node.begin(); entry != node.end() && room > 0; ++entry) {
            flatten(entry->second, (key.empty() ? "" : key + ".") + nameIn(entry->first.Scalar()), depth + 1,
                    room, into);
        }
    } else if (node.IsSequence()) {
        std::vector<std::string> items;
        for (auto item = node.begin(); item != node.end() && --room > 0; ++item) {
            items.push_back(item->IsScalar() ? nameIn(item->Scalar()) : "…");
        }
        into[key] = parameterValue("[" + joined(items) + "]");
    } else {
        // The tag ! marks a scalar in quotes.
        into[key] = node.Tag() == "!" ? Value(nameIn(node.Scalar())) : parameterValue(node.Scalar());
    }
}

} // namespace

Settings sizesOf(const Path& folder, const std::vector<Path>& files) {
    Settings sizes;
    for (const Path& file : files) {
        std::error_code ignored;
        sizes[nameIn(file.lexically_relative(folder).string())] =
            static_cast<std::int64_t>(std::filesystem::file_size(file, ignored));
    }
    return sizes;
}

Value parameterValue(std::string_view text) {
    try {
        return Setting{.accepts = Accepts::Anything}.accept(nameIn(text));
    } catch (const Error&) {
        return nameIn(text);
    }
}

Settings readYaml(const Path& file) {
    if (data::fileSize(file) > largestYaml) {
        throwInvalid("%1 is larger than %2.", file, byteSize(largestYaml));
    }
    try {
        Settings values;
        int room = mostNodes;
        flatten(YAML::Load(data::fileStart(file, largestYaml)), {}, 0, room, values);
        values.erase("");
        return values;
    } catch (const YAML::Exception& error) {
        throwInvalid("%1 is not YAML: %2.", file, nameIn(error.what()));
    }
}

void addScalar(EventHistory& history, std::string_view key, std::int64_t step, double wallTime,
               double value) {
    EventHistory::Entry& entry =
        history.tags[{false, nameIn(key)}].emplace_back(EventHistory::Entry{step, wallTime});
    entry.sum.add(value);
}

void orderScalars(EventHistory& history) {
    std::optional<std::string> outOfRange;
    for (auto& [tag, entries] : history.tags) {
        std::ranges::stable_sort(entries, {}, &EventHistory::Entry::step);
        std::vector<EventHistory::Entry> joinedEntries;
        for (const EventHistory::Entry& entry : entries) {
            if (entry.step < 0 || entry.step > EventHistory::lastStep) {
                outOfRange = tag.second;
            } else if (joinedEntries.empty() || joinedEntries.back().step != entry.step) {
                joinedEntries.push_back(entry);
            } else {
                joinedEntries.back().sum.add(entry.sum.total);
            }
        }
        entries = std::move(joinedEntries);
    }
    if (outOfRange) {
        history.notices.insert(
            history.notices.begin(),
            i18n("Values at negative or huge steps are left out, such as one of '%1'.", *outOfRange));
    }
    std::erase_if(history.tags,
                  [](const auto& tag) { return tag.second.empty() || tag.first.second.empty(); });
}

} // namespace espalier::formats
