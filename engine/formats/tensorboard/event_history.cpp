#include "engine/formats/tensorboard/event_history.h"

#include "engine/core/error.h"
#include "engine/formats/tensorboard/event_proto.h"
#include "engine/formats/tensorboard/event_records.h"
#include "engine/history/series/histogram.h"
#include "engine/store/array.h"

#include <boost/locale/encoding_utf.hpp>
#include <protozero/pbf_reader.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace espalier::formats {
namespace {

namespace pb = event_proto;
using Entry = EventHistory::Entry;
using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr std::size_t longestKey = 1000;
constexpr std::size_t mostHyperparameters = 10'000;

constexpr std::uint32_t field(std::uint32_t number, pbf_wire_type type = pbf_wire_type::length_delimited) {
    return protozero::tag_and_type(number, type);
}

std::string_view takeBytes(pbf_reader& message) {
    const protozero::data_view view = message.get_view();
    return {view.data(), view.size()};
}

/// The first field of this number that holds bytes or a message.
std::string_view part(std::string_view message, std::uint32_t number) {
    pbf_reader reader(message.data(), message.size());
    return reader.next(number, pbf_wire_type::length_delimited) ? takeBytes(reader) : std::string_view();
}

/// The value of a tensor with one element, in any of the ways that writers store one.
std::optional<double> scalarIn(std::string_view tensor) {
    enum Type : std::uint8_t { Float = 1, Double = 2, Int32 = 3, Int64 = 9, Brain = 14, Half = 19 };
    int type = 0;
    std::string_view raw;
    std::optional<std::int64_t> whole;
    for (pbf_reader reader(tensor.data(), tensor.size()); reader.next();) {
        const std::uint32_t found = reader.tag_and_type();
        if (found == field(pb::Tensor::Type, pbf_wire_type::varint)) {
            type = reader.get_enum();
        } else if (found == field(pb::Tensor::Content) || found == field(pb::Tensor::Floats) ||
                   found == field(pb::Tensor::Doubles)) {
            raw = takeBytes(reader);
        } else if (found == field(pb::Tensor::Ints) || found == field(pb::Tensor::Int64s) ||
                   found == field(pb::Tensor::Bools) || found == field(pb::Tensor::Halves)) {
            const auto values = reader.get_packed_int64();
            whole = values.size() == 1 ? std::optional(values.front()) : std::nullopt;
        } else {
            reader.skip();
        }
    }
    ByteReader in(raw);
    if (type == Float || type == Double) {
        return raw.size() != (type == Float ? 4 : 8) ? std::nullopt
               : type == Float                       ? std::optional<double>(in.take<float>())
                                                     : in.take<double>();
    }
    if (!whole && raw.size() == (type == Int64 ? 8 : type == Int32 ? 4 : 2)) {
        whole = type == Int64   ? in.take<std::int64_t>()
                : type == Int32 ? in.take<std::int32_t>()
                                : in.take<std::uint16_t>();
    }
    if (!whole) {
        return std::nullopt;
    }
    const auto bits = static_cast<std::uint16_t>(*whole);
    return type == Half    ? store::halfValue(bits)
           : type == Brain ? store::bfloatValue(bits)
                           : static_cast<double>(*whole);
}

/// A tensor of pictures holds a width, a height, and then the files.
std::string_view pictureIn(std::string_view tensor) {
    pbf_reader reader(tensor.data(), tensor.size());
    std::string_view bytes;
    for (int count = 0; count < 3; ++count) {
        bytes = reader.next(pb::Tensor::Strings, pbf_wire_type::length_delimited) ? takeBytes(reader)
                                                                                  : std::string_view();
    }
    return bytes;
}

history::Histogram histogramIn(std::string_view message) {
    history::Histogram histogram{.edges = {0}};
    double most = 0;
    const std::map<std::uint32_t, double*> numbers = {{pb::Histogram::Min, histogram.edges.data()},
                                                      {pb::Histogram::Max, &most},
                                                      {pb::Histogram::Sum, &histogram.sum},
                                                      {pb::Histogram::SumOfSquares, &histogram.sumOfSquares}};
    std::vector<double> limits;
    for (pbf_reader reader(message.data(), message.size()); reader.next();) {
        if (reader.wire_type() == pbf_wire_type::fixed64 && numbers.contains(reader.tag())) {
            double& number = *numbers.at(reader.tag());
            number = reader.get_double();
        } else if (reader.tag_and_type() == field(pb::Histogram::Limits) ||
                   reader.tag_and_type() == field(pb::Histogram::Counts)) {
            std::vector<double>& into = reader.tag() == pb::Histogram::Limits ? limits : histogram.counts;
            const auto values = reader.get_packed_double();
            into.assign(values.begin(), values.end());
        } else {
            reader.skip();
        }
    }
    // The outer buckets reach beyond the values.
    for (const double limit : limits) {
        histogram.edges.push_back(std::max(std::min(limit, most), histogram.edges.front()));
    }
    return limits.size() == histogram.counts.size() ? histogram : history::Histogram();
}

/// The bytes of a value's artifact. They are empty if it has none.
std::pair<EventHistory::Medium, std::string_view> artifactIn(std::string_view value,
                                                             const std::string& plugin) {
    const std::string_view tensor = part(value, pb::SummaryValue::Tensor);
    if (plugin == "text") {
        return {EventHistory::Medium::Text, part(tensor, pb::Tensor::Strings)};
    }
    if (const std::string_view histogram = part(value, pb::SummaryValue::Histogram); !histogram.empty()) {
        return {EventHistory::Medium::Histogram, histogramIn(histogram).counts.empty() ? "" : histogram};
    }
    return {EventHistory::Medium::Picture,
            plugin == "images" ? pictureIn(tensor)
                               : part(part(value, pb::SummaryValue::Image), pb::SummaryImage::Encoded)};
}

Value valueIn(std::string_view json) {
    pbf_reader reader(json.data(), json.size());
    const std::uint32_t found = reader.next() ? reader.tag_and_type() : 0;
    if (found == field(pb::JsonValue::Number, pbf_wire_type::fixed64)) {
        const double number = reader.get_double();
        const std::optional<std::int64_t> whole = wholeNumber(number);
        return whole ? Value(*whole) : std::isfinite(number) ? Value(number) : Value(exactNumber(number));
    }
    if (found == field(pb::JsonValue::Flag, pbf_wire_type::varint)) {
        return reader.get_int64() != 0;
    }
    return found == field(pb::JsonValue::Text) ? Value(nameIn(takeBytes(reader))) : Value();
}

void readHyperparameters(std::string_view content, Settings& into) {
    const std::string_view start = part(content, pb::HParamsPluginData::SessionStart);
    for (pbf_reader entries(start.data(), start.size());
         into.size() < mostHyperparameters &&
         entries.next(pb::SessionStart::HParams, pbf_wire_type::length_delimited);) {
        const std::string_view entry = takeBytes(entries);
        if (const std::string key = nameIn(part(entry, pb::MapEntry::Key)); !key.empty()) {
            into[key] = valueIn(part(entry, pb::MapEntry::Value));
        }
    }
}

template <class Condition>
std::int64_t dropWhere(EventHistory::Tags& tags, Condition condition) {
    std::int64_t dropped = 0;
    for (auto& [tag, entries] : tags) {
        dropped += static_cast<std::int64_t>(std::erase_if(entries, condition));
    }
    return dropped;
}

/// The entries that were written from one start of training until the next, or until a step went back.
struct Sitting {
    EventHistory::Tags tags;

    std::optional<std::int64_t> restartedAt; ///< The step of the restart, if the writer logged one.
};

class FileReader {
public:
    FileReader(const store::ReadFile& file, std::size_t index) : records(file), index_(index) {}

    void read() {
        while (const std::optional<std::string_view> record = records.next()) {
            try {
                readEvent(*record);
            } catch (const protozero::exception&) {
                ++unreadable;
            }
        }
    }

    RecordReader records;
    double began = HUGE_VAL;
    std::vector<Sitting> sittings = {{}};
    std::int64_t unreadable = 0;
    std::set<std::string> skipped;
    std::set<std::string> negative; ///< The tags that have values at negative steps.
    Settings hyperparameters;

private:
    void readEvent(std::string_view event) {
        Entry entry{.file = index_};
        for (pbf_reader reader(event.data(), event.size()); reader.next();) {
            if (reader.tag_and_type() == field(pb::Event::WallTime, pbf_wire_type::fixed64)) {
                entry.wallTime = reader.get_double();
            } else if (reader.tag_and_type() == field(pb::Event::Step, pbf_wire_type::varint)) {
                entry.step = reader.get_int64();
            } else {
                reader.skip();
            }
        }
        if (entry.step > EventHistory::lastStep || !std::isfinite(entry.wallTime)) {
            ++unreadable;
            return;
        }
        began = entry.wallTime > 0 ? std::min(began, entry.wallTime) : began;
        const std::string_view log = part(event, pb::Event::SessionLog);
        if (pbf_reader status(log.data(), log.size());
            status.next(pb::SessionLog::Status, pbf_wire_type::varint) &&
            status.get_enum() == pb::SessionStatus::Start) {
            sittings.push_back({.restartedAt = entry.step});
        }
        const std::string_view summary = part(event, pb::Event::Summary);
        for (pbf_reader values(summary.data(), summary.size());
             values.next(pb::Summary::Value, pbf_wire_type::length_delimited);) {
            readValue(takeBytes(values), entry);
        }
    }

    void readValue(std::string_view value, Entry entry) {
        const std::string tag = nameIn(part(value, pb::SummaryValue::Tag));
        // Only a tag's first value need name its plugin.
        std::string& plugin = plugins_[tag];
        const std::string_view metadata = part(value, pb::SummaryValue::Metadata);
        plugin = plugin.empty() ? part(part(metadata, pb::SummaryMetadata::PluginData), pb::PluginData::Name)
                                : plugin;
        if (plugin == "hparams") {
            readHyperparameters(
                part(part(metadata, pb::SummaryMetadata::PluginData), pb::PluginData::Content),
                hyperparameters);
        }

        const auto [medium, artifact] = artifactIn(value, plugin);
        pbf_reader simple(value.data(), value.size());
        const std::optional<double> scalar =
            simple.next(pb::SummaryValue::SimpleValue, pbf_wire_type::fixed32) ? simple.get_float()
            : plugin.empty() || plugin == "scalars" ? scalarIn(part(value, pb::SummaryValue::Tensor))
                                                    : std::nullopt;
        if (tag.empty() || (!scalar && artifact.empty())) {
            skipped.insert(tag);
            return;
        }
        if (entry.step < 0) {
            negative.insert(tag);
            return;
        }
        if (const std::vector<Entry>& sofar = sittings.back().tags[{!scalar, tag}];
            !sofar.empty() && sofar.back().step > entry.step) {
            sittings.emplace_back();
        }
        std::vector<Entry>& entries = sittings.back().tags[{!scalar, tag}];
        Entry& kept = !entries.empty() && entries.back().step == entry.step ? entries.back()
                                                                            : entries.emplace_back(entry);
        if (scalar) {
            kept.sum.add(scalar.value_or(0)); // GCC 14 takes *scalar for uninitialized.
        } else {
            kept.position = records.positionOf(artifact);
            kept.size = std::ssize(artifact);
            kept.medium = medium;
        }
    }

    std::size_t index_;
    std::map<std::string, std::string> plugins_;
};

/// Returns the first of the earlier entries that `later` overwrites. A value that is logged once at each
/// start, such as a first evaluation, overwrites nothing.
std::vector<Entry>::iterator overlap(std::vector<Entry>& earlier, const std::vector<Entry>& later) {
    const bool once = later.size() > 1 && !earlier.empty() && later[0].step == earlier.front().step &&
                      later[1].step > earlier.back().step;
    return std::ranges::lower_bound(earlier, later[once ? 1 : 0].step, {}, &Entry::step);
}

/// Whether the tag with the most entries goes back over its own steps, which shows that training was
/// restarted.
bool restartsTraining(EventHistory::Tags& earlier, const EventHistory::Tags& later) {
    const auto densest =
        std::ranges::max_element(earlier, {}, [](const auto& tag) { return tag.second.size(); });
    const auto again = densest != earlier.end() ? later.find(densest->first) : later.end();
    return again != later.end() && again->second.size() > 1 &&
           overlap(densest->second, again->second) != densest->second.end();
}

void join(EventHistory& history, Sitting& later) {
    std::erase_if(later.tags, [](const auto& tag) { return tag.second.empty(); });
    if (const std::optional<std::int64_t> step = later.restartedAt) {
        history.replaced += dropWhere(history.tags, [&](const Entry& entry) { return entry.step >= *step; });
    }
    const bool restarted = restartsTraining(history.tags, later.tags);
    for (const auto& [tag, entries] : later.tags) {
        std::vector<Entry>& earlier = history.tags[tag];
        // A tag loses only what it has itself gone back over. Outside a restart, a value or two, as of a
        // checkpoint that is evaluated once more, replace only what is at their own steps.
        if (restarted || entries.size() > 2) {
            const auto first = overlap(earlier, entries);
            history.replaced += earlier.end() - first;
            earlier.erase(first, earlier.end());
        }
        const auto from = std::ranges::lower_bound(earlier, entries.front().step, {}, &Entry::step);
        std::vector<Entry> merged;
        std::ranges::set_union(entries, std::ranges::subrange(from, earlier.end()),
                               std::back_inserter(merged), {}, &Entry::step, &Entry::step);
        history.replaced += std::ssize(entries) + (earlier.end() - from) - std::ssize(merged);
        earlier.insert(earlier.erase(from, earlier.end()), merged.begin(), merged.end());
    }
}

} // namespace

std::string nameIn(std::string_view bytes) {
    // The conversion drops a character that the limit has cut in two.
    bytes = bytes.substr(0, longestKey);
    return boost::locale::conv::utf_to_utf<char>(bytes.begin(), bytes.end());
}

history::Artifact artifactOf(const std::string& tag, const EventHistory::Entry& entry, std::string bytes) {
    if (entry.medium == EventHistory::Medium::Histogram) {
        return {tag, entry.step, std::string(history::Histogram::mediaType), histogramIn(bytes).encode()};
    }
    if (entry.medium == EventHistory::Medium::Text) {
        // PyTorch's writer adds this ending to a text's tag.
        constexpr std::string_view ending = "/text_summary";
        return {tag.substr(0, tag.size() - (tag.ends_with(ending) && tag != ending ? ending.size() : 0)),
                entry.step, std::string(history::textType), boost::locale::conv::utf_to_utf<char>(bytes)};
    }
    return history::Artifact::fromStored(tag, entry.step, std::move(bytes));
}

EventHistory readEventHistory(store::Files& disk, const std::vector<Path>& files) {
    EventHistory history;
    std::multimap<double, std::vector<Sitting>> byBeginning;
    std::set<std::string> skipped;
    std::set<std::string> negative;
    for (const Path& path : files) {
        const std::unique_ptr<store::ReadFile> file = disk.open(path);
        if (!file) {
            throwInvalid("There is no file %1.", path);
        }
        FileReader reader(*file, byBeginning.size());
        reader.read();
        if (reader.records.damagedBytes() > 0 || reader.unreadable > 0) {
            history.notices.push_back(i18n("%1 is partly damaged; what could be read is used.", path));
        } else if (reader.records.endsInMidRecord()) {
            history.notices.push_back(i18n("%1 ends in the middle of a record, which is left out.", path));
        }
        skipped.merge(reader.skipped);
        negative.merge(reader.negative);
        history.hyperparameters = history.hyperparameters.with(reader.hyperparameters);
        byBeginning.emplace(reader.began, std::move(reader.sittings));
    }
    for (auto& [began, sittings] : byBeginning) {
        for (Sitting& sitting : sittings) {
            join(history, sitting);
        }
    }
    std::erase_if(history.tags, [](const auto& tag) { return tag.second.empty(); });
    std::erase_if(skipped,
                  [](const std::string& tag) { return tag.empty() || tag.starts_with("_hparams_"); });
    if (!negative.empty()) {
        history.notices.push_back(
            i18n("Values at negative steps are left out, such as one of '%1'.", *negative.begin()));
    }
    if (!skipped.empty()) {
        history.notices.push_back(i18n("Only scalars, pictures, videos, texts and histograms are imported. "
                                       "Tags left out: %1, such as '%2'.",
                                       skipped.size(), *skipped.begin()));
    }
    return history;
}

} // namespace espalier::formats
