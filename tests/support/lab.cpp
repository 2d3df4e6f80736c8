#include "tests/support/lab.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/series/metrics.h"

#include <sstream>

namespace espalier::test {

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / ("espalier test " + newId())) {
    std::filesystem::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Settings changes(std::string_view assignments) {
    Settings settings;
    std::istringstream words{std::string(assignments)};
    std::string* last = nullptr;
    for (std::string word; words >> word;) {
        // A path may hold spaces.
        if (last != nullptr && word.find('=') == std::string::npos) {
            *last += " " + word;
        } else {
            last = &std::get<std::string>(settings[word.substr(0, word.find('='))] =
                                              word.substr(word.find('=') + 1));
        }
    }
    return settings;
}

Lab::Lab(const Path& root, store::Files& files)
    : recipe{.name = "toy",
             .trainer = "toy",
             .settings =
                 changes("steps=1000 metrics.every_steps=30 eval.every_steps=0 checkpoint.every_steps=100 "
                         "checkpoint.keep_last=1000")},
      workspace(root.empty() ? folder / "work?space" : root, history::Workspace::Access::Create, files) {}

run::Launch Lab::plan(const std::string& name, std::string_view assignments,
                      std::optional<std::int64_t> until) {
    return run::planStart(registry, recipe, {name, {}, changes(assignments), until});
}

history::Run Lab::train(run::Launch launch) {
    run::Queue queue(workspace, registry);
    const RunId id = queue.submit(launch).id;
    notices = launch.scheduleChanges;
    notices.insert(notices.end(), launch.notices.begin(), launch.notices.end());
    if (!queue.waitUntilIdle(std::chrono::minutes(20))) {
        fail(Fault::Work, "The run did not end.");
    }
    return history::readRun(workspace, id);
}

history::Run Lab::start(const std::string& name, std::string_view assignments,
                        std::optional<std::int64_t> until) {
    return train(plan(name, assignments, until));
}

history::Run Lab::resume(const std::string& reference, std::string_view assignments,
                         std::optional<std::int64_t> until) {
    return train(run::planResume(workspace, registry, history::resolveReference(workspace, reference),
                                 {{}, {}, changes(assignments), until}));
}

history::Run Lab::fork(const std::string& reference, const std::string& name, std::string_view assignments,
                       std::optional<std::int64_t> until) {
    return train(run::planFork(workspace, registry, history::resolveReference(workspace, reference),
                               {name, {}, changes(assignments), until}));
}

history::Checkpoint Lab::checkpoint(const std::string& reference) {
    return history::requireValid(workspace, history::resolveReference(workspace, reference)).checkpoint;
}

Steps Lab::steps(const std::string& name) {
    Steps result;
    for (const history::Checkpoint& each :
         history::checkpointsOf(catalog(), run(name).id, history::Records::Valid)) {
        result.push_back(each.step());
    }
    return result;
}

std::vector<history::Point> Lab::points(const std::string& name, const std::string& key) {
    std::vector<history::Point> result;
    history::forEachPoint(catalog(), history::lineageOf(catalog(), run(name)), key,
                          [&](const history::Point& point) { result.push_back(point); });
    return result;
}

std::map<std::string, std::vector<double>> Lab::arrays(const std::string& reference) {
    std::map<std::string, std::vector<double>> all;
    history::CheckpointReader reader(workspace, checkpoint(reference).id);
    for (const store::StoredArray& array : reader.manifest().arrays) {
        std::vector<double>& values = all[array.info.name + " " + array.info.layout()];
        const store::ElementType type = array.info.type;
        reader.read(array, [&](Bytes block) {
            for (ByteReader in(textOf(block)); in.left() > 0;) {
                values.push_back(type == store::ElementType::F32   ? in.take<float>()
                                 : type == store::ElementType::F64 ? in.take<double>()
                                 : store::elementSize(type) == 1   ? in.take<std::uint8_t>()
                                 : type == store::ElementType::I32
                                     ? in.take<std::int32_t>()
                                     : static_cast<double>(in.take<std::int64_t>()));
            }
        });
    }
    return all;
}

std::string Lab::metrics(const std::string& name) {
    std::string text;
    for (const std::string& key : history::metricKeys(catalog(), history::lineageOf(catalog(), run(name)))) {
        for (const history::Point& point :
             key.starts_with("system/") ? std::vector<history::Point>() : points(name, key)) {
            text +=
                i18n("%1 %2 %3 %4 %5 %6 %7\n", key, point.at.step, point.at.updates, exactNumber(point.mean),
                     exactNumber(point.min), exactNumber(point.max), point.count);
        }
    }
    return text;
}

Path Lab::packOf(const std::string& reference) {
    const Hash manifest = checkpoint(reference).manifest;
    history::Catalog::Rows row =
        catalog().query("SELECT name FROM chunks JOIN packs ON n = pack WHERE hash = ?", manifest);
    row.next();
    return workspace.packFolder() / row.text();
}

} // namespace espalier::test
