#include "engine/data/transitions.h"

#include "engine/data/hdf5_file.h"
#include "engine/data/reading.h"
#include "engine/data/tables/names.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>
#include <sstream>

namespace espalier::data {
namespace {

using Kind = Hdf5File::Kind;

/// Returns the shape of an array that has a row for each step. Refuses any other kind of item.
Integers shapeOf(const Hdf5File& file, const std::string& name) {
    const Hdf5File::Item item = file.item(name);
    if (item.kind == Kind::Absent) {
        throwInvalidField("data.path", "%1 has no '%2'.", file.path(), name);
    }
    if (item.kind == Kind::Group) {
        throwInvalidField("data.path",
                          "%1: '%2' is from a Dict or Tuple space, and the environment has none there. Set "
                          "env.id to the data's environment.",
                          file.path(), name);
    }
    if (item.shape.empty() || std::count(item.shape.begin() + 1, item.shape.end(), 0) > 0) {
        throwInvalidField("data.path",
                          "%1: '%2' is not an array of numbers. Text and encoded pictures cannot be read.",
                          file.path(), name);
    }
    return item.shape;
}

Integers rowShapeOf(const Hdf5File& file, const std::string& name) {
    const Integers shape = shapeOf(file, name);
    return {shape.begin() + 1, shape.end()};
}

double sizeOf(const Integers& shape) {
    double size = 1;
    for (const std::int64_t extent : shape) {
        size *= static_cast<double>(extent);
    }
    return size;
}

/// Reads an array of `rows` rows of the shape `row`. Refuses another shape, and values that are not finite.
std::vector<float> readRows(const Hdf5File& file, const std::string& name, std::int64_t rows,
                            const Integers& row = {}) {
    const Integers shape = shapeOf(file, name);
    Integers wanted{rows};
    wanted.insert(wanted.end(), row.begin(), row.end());
    if (shape != wanted && !(row.empty() && shape == Integers{rows, 1})) {
        throwInvalidField("data.path", "%1: '%2' has the shape %3, where the other arrays call for %4.",
                          file.path(), name, valueText(shape), valueText(wanted));
    }
    std::vector<float> values = file.read(name);
    const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
    if (bad != values.end()) {
        throwInvalidField(
            "data.path", "%1: row %2 of '%3', counted from 0, holds %4. All values must be finite.",
            file.path(), (bad - values.begin()) / static_cast<std::int64_t>(sizeOf(row)), name, *bad);
    }
    return values;
}

/// The arrays that make up the observations or the actions of each episode.
class Columns {
public:
    /// `prefix` names the group of one episode, whose arrays give the shapes.
    Columns(const Hdf5File& file, const std::string& prefix, const std::string& name,
            const std::vector<std::string>& parts)
        : file_(file) {
        for (const std::string& part : parts) {
            std::string path = name;
            std::istringstream keys(part);
            for (std::string key; std::getline(keys, key, '.');) {
                // Minari names the members of a Tuple _index_0, _index_1 and so on.
                const std::string member = "/_index_" + key;
                const std::string group = prefix + path;
                const bool inTuple =
                    file.item(group).kind == Kind::Group && file.item(group + member).kind != Kind::Absent;
                path += key.empty() ? "" : inTuple ? member : "/" + key;
            }
            arrays_.emplace_back(path, rowShapeOf(file, prefix + path));
        }
    }

    [[nodiscard]] double size() const {
        return std::transform_reduce(arrays_.begin(), arrays_.end(), 0.0, std::plus(),
                                     [](const auto& array) { return sizeOf(array.second); });
    }

    [[nodiscard]] Integers shape() const {
        return arrays_.size() == 1 ? arrays_.front().second : Integers{static_cast<std::int64_t>(size())};
    }

    [[nodiscard]] std::vector<float> read(const std::string& prefix, std::int64_t rows) const {
        if (arrays_.size() == 1) {
            return readRows(file_, prefix + arrays_.front().first, rows, arrays_.front().second);
        }
        const auto width = static_cast<std::int64_t>(size());
        std::vector<float> all(rows * width);
        std::int64_t first = 0;
        for (const auto& [path, shape] : arrays_) {
            const std::vector<float> values = readRows(file_, prefix + path, rows, shape);
            const auto own = static_cast<std::int64_t>(sizeOf(shape));
            for (std::int64_t row = 0; row < rows; ++row) {
                std::copy_n(&values[row * own], own, &all[row * width + first]);
            }
            first += own;
        }
        return all;
    }

private:
    const Hdf5File& file_;
    std::vector<std::pair<std::string, Integers>> arrays_;
};

struct Layout {
    Layout(const Hdf5File& file, const std::string& prefix, const SpaceParts& parts)
        : observations(file, prefix, "observations", parts.observations),
          actions(file, prefix, "actions", parts.actions) {}

    Columns observations;
    Columns actions;
};

/// Sets the sizes from the layout, and refuses steps that would not fit.
Transitions emptyFor(const Hdf5File& file, const Layout& layout, std::int64_t steps, std::int64_t longest,
                     std::int64_t memoryLimit) {
    Transitions result;

    if (steps > maxExamples) {
        throwInvalidField("data.path", "%1 has more than %2 steps, which is the limit.", file.path(),
                          maxExamples);
    }
    const double observation = layout.observations.size();
    const double action = layout.actions.size();
    // The longest episode is in memory twice for a moment.
    checkMemory(file.path(),
                ((2 * observation + action + 3) * static_cast<double>(steps) +
                 (observation + action) * static_cast<double>(longest + 1)) *
                    sizeof(float),
                memoryLimit);
    result.observationShape = layout.observations.shape();
    result.actionSize = static_cast<std::int64_t>(action);
    return result;
}

/// Returns the names of the episodes' groups, each with a slash at its end, in the order of their numbers.
std::vector<std::string> episodesOf(const Hdf5File& file) {
    constexpr std::string_view prefix = "episode_";
    std::multimap<std::int64_t, std::string> numbered;
    for (const std::string& name : file.names()) {
        std::int64_t number = 0;
        const char* end = name.data() + name.size();
        if (name.starts_with(prefix) &&
            std::from_chars(name.data() + prefix.size(), end, number).ptr == end) {
            numbered.emplace(number, name);
        }
    }
    std::vector<std::string> episodes;
    for (const auto& [number, name] : numbered) {
        episodes.push_back(name + "/");
    }
    return episodes;
}

void append(std::vector<float>& to, std::span<const float> values) {
    to.insert(to.end(), values.begin(), values.end());
}

void addEpisode(Transitions& result, const Hdf5File& file, const std::string& episode, std::int64_t steps,
                const Layout& layout) {
    const std::vector<float> seen = layout.observations.read(episode, steps + 1);
    const std::size_t size = seen.size() / (steps + 1);
    append(result.observations, std::span(seen).first(seen.size() - size));
    append(result.reached, std::span(seen).subspan(size));
    append(result.actions, layout.actions.read(episode, steps));
    append(result.rewards, readRows(file, episode + "rewards", steps));
    const std::vector<float> terminations = readRows(file, episode + "terminations", steps);
    const std::vector<float> truncations = readRows(file, episode + "truncations", steps);
    for (std::int64_t i = 0; i < steps; ++i) {
        result.terminated.push_back(terminations[i] != 0 ? 1 : 0);
        result.ended.push_back(terminations[i] != 0 || truncations[i] != 0 || i + 1 == steps ? 1 : 0);
    }
}

Transitions readMinari(const Hdf5File& file, const std::vector<std::string>& episodes,
                       std::int64_t memoryLimit, const SpaceParts& parts) {
    Integers lengths;
    std::int64_t steps = 0;
    for (const std::string& episode : episodes) {
        lengths.push_back(std::min(shapeOf(file, episode + "rewards").front(), maxExamples + 1));
        steps += lengths.back();
    }
    const Layout layout(file, episodes.front(), parts);
    Transitions result = emptyFor(file, layout, steps, std::ranges::max(lengths), memoryLimit);
    const std::size_t values = steps * static_cast<std::size_t>(sizeOf(result.observationShape));
    result.observations.reserve(values);
    result.reached.reserve(values);
    result.actions.reserve(steps * result.actionSize);
    for (std::size_t i = 0; i < episodes.size(); ++i) {
        addEpisode(result, file, episodes[i], lengths[i], layout);
    }
    return result;
}

/// Removes the rows that are not to be kept.
template <class T>
void keepRows(std::vector<T>& values, const std::vector<bool>& keep) {
    const std::size_t size = values.size() / keep.size();
    std::size_t end = 0;
    for (std::size_t row = 0; row < keep.size(); ++row) {
        if (keep[row]) {
            std::memmove(&values[end], &values[row * size], size * sizeof(T));
            end += size;
        }
    }
    values.resize(end);
}

/// Takes each next observation from the next row. After an episode's end that row is another episode's, which
/// does not matter for a step that terminated, and makes one that was cut off useless.
void deriveReached(Transitions& result) {
    const std::size_t steps = result.rewards.size();
    const std::size_t size = result.observations.size() / steps;
    std::vector<bool> keep(steps);
    result.reached.reserve(result.observations.size());
    for (std::size_t i = 0; i < steps; ++i) {
        const bool ended = result.ended[i] != 0;
        append(result.reached, std::span(result.observations).subspan((ended ? i : i + 1) * size, size));
        keep[i] = !ended || result.terminated[i] != 0;
        if (!keep[i] && i > 0) {
            result.ended[i - 1] = 1;
        }
    }
    for (std::vector<float>* values :
         {&result.observations, &result.reached, &result.actions, &result.rewards}) {
        keepRows(*values, keep);
    }
    keepRows(result.terminated, keep);
    keepRows(result.ended, keep);
    if (result.rewards.size() < steps) {
        result.notices.push_back(
            i18n("Steps that were cut off are left out, %1 in all, because the file does "
                 "not say what they led to.",
                 steps - result.rewards.size()));
    }
}

/// Without timeouts, an episode was cut off where the next row does not begin with what was reached.
void deriveEnds(Transitions& result) {
    const std::size_t size = result.observations.size() / result.ended.size();
    for (std::size_t i = 0; i + 1 < result.ended.size(); ++i) {
        if (!std::ranges::equal(std::span(result.reached).subspan(i * size, size),
                                std::span(result.observations).subspan((i + 1) * size, size))) {
            result.ended[i] = 1;
        }
    }
}

Transitions readD4rl(const Hdf5File& file, std::int64_t memoryLimit) {
    const std::int64_t steps = shapeOf(file, "observations").front();
    Transitions result = emptyFor(file, Layout(file, "", {}), steps, 0, memoryLimit);
    if (steps == 0) {
        return result;
    }
    result.observations = readRows(file, "observations", steps, result.observationShape);
    result.actions = readRows(file, "actions", steps, rowShapeOf(file, "actions"));
    result.rewards = readRows(file, "rewards", steps);
    const bool timed = file.item("timeouts").kind != Kind::Absent;
    const std::vector<float> terminals = readRows(file, "terminals", steps);
    const std::vector<float> timeouts = timed ? readRows(file, "timeouts", steps) : std::vector<float>(steps);
    for (std::int64_t i = 0; i < steps; ++i) {
        result.terminated.push_back(terminals[i] != 0 ? 1 : 0);
        result.ended.push_back(terminals[i] != 0 || timeouts[i] != 0 || i + 1 == steps ? 1 : 0);
    }
    if (file.item("next_observations").kind != Kind::Absent) {
        result.reached = readRows(file, "next_observations", steps, result.observationShape);
        if (!timed) {
            deriveEnds(result);
        }
        return result;
    }
    deriveReached(result);
    if (!timed) {
        result.notices.push_back(
            i18n("The file has neither 'timeouts' nor 'next_observations', so an episode that was "
                 "cut off cannot be told from the next one."));
    }
    return result;
}

Path dataFileIn(const Path& folder) {
    const Path data = isFolder(folder / "data") ? folder / "data" : folder;
    std::error_code ignored;
    if (exists(data / "main_data.hdf5", ignored)) {
        return data / "main_data.hdf5";
    }
    if (exists(data / "metadata.json", ignored) && isFolder(data / "0")) {
        throwInvalidField("data.path",
                          "%1 is in Minari's arrow or parquet format, which cannot be read. Save it with "
                          "data_format=\"hdf5\".",
                          folder);
    }
    throwInvalidField("data.path",
                      "%1 has no data/main_data.hdf5. Choose one Minari data set's folder, or a D4RL file.",
                      folder);
}

/// Minari keeps the environment's specification as JSON within the JSON beside the data.
std::string environmentBeside(const Path& file) {
    using Json = nlohmann::json;
    constexpr std::int64_t mostBytes = 100'000'000;
    const Path path = file.parent_path() / "metadata.json";
    try {
        const std::string spec = Json::parse(fileStart(path, mostBytes)).at("env_spec");
        return Json::parse(spec).at("id");
    } catch (const std::exception&) {
        return {};
    }
}

Hash fingerprintOf(const Transitions& steps) {
    ByteWriter record;
    record.put(steps.count).put(steps.actionSize).put(hashOf(steps.observationShape));
    record.put(hashOf(steps.observations)).put(hashOf(steps.reached)).put(hashOf(steps.actions));
    record.put(hashOf(steps.rewards)).put(hashOf(steps.terminated)).put(hashOf(steps.ended));
    return Hash::of(record.data());
}

} // namespace

Transitions readTransitions(const Path& path, std::int64_t memoryLimit, const SpaceParts& parts) {
    checkDataPath(path);
    const Hdf5File file(isFolder(path) ? dataFileIn(path) : path);
    const std::vector<std::string> episodes = episodesOf(file);
    if (episodes.empty() && file.item("observations").kind == Kind::Absent) {
        throwInvalidField("data.path",
                          "%1 has neither Minari's episodes nor D4RL's 'observations'. It holds: [%2].",
                          file.path(), someOf(file.names()));
    }
    if (episodes.empty() && parts.observations.size() + parts.actions.size() > 2) {
        throwInvalidField("data.path",
                          "%1 is a D4RL file, which does not say where the parts of a Dict or a Tuple space "
                          "lie. Use a Minari data set, or flatten the environment.",
                          file.path());
    }
    Transitions result =
        episodes.empty() ? readD4rl(file, memoryLimit) : readMinari(file, episodes, memoryLimit, parts);
    result.count = std::ssize(result.rewards);
    if (result.count == 0) {
        throwInvalidField("data.path", "%1 holds no complete step.", file.path());
    }
    result.environment = episodes.empty() ? "" : environmentBeside(file.path());
    result.fingerprint = fingerprintOf(result);
    return result;
}

} // namespace espalier::data
