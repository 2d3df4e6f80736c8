#include "engine/run/code_path.h"

#include "engine/core/error.h"

#include <algorithm>

namespace espalier {
namespace {

const std::string key = "compute.path";

std::vector<std::string> ledBy(const Settings& fingerprint, std::vector<std::string> paths) {
    std::ranges::stable_partition(paths, [&](const std::string& path) {
        return fingerprint.contains("path") && fingerprint.value("path") == Value(path);
    });
    return paths;
}

} // namespace

Setting pathSetting(std::vector<std::string> paths, std::string help) {
    paths.insert(paths.begin(), "auto");
    return {.key = key,
            .label = "Code path",
            .fallback = paths.front(),
            .help = std::move(help),
            .choices = std::move(paths)};
}

std::vector<std::string> possiblePaths(const TrainerType& type, const Settings& settings,
                                       const DeviceInfo& device, const Settings& before) {
    const std::vector<std::string> paths = type.paths(settings, device.isCpu());
    if (type.runsScript() || !settings.contains(key) || settings.text(key) == "auto") {
        return ledBy(before, paths);
    }
    if (std::ranges::count(paths, settings.text(key)) == 0) {
        refuseField(key,
                    "compute.path is %1, which does not apply to these settings on %2. Choose from auto, %3.",
                    settings.text(key), device.name, joined(paths));
    }
    return {settings.text(key)};
}

std::string pathLike(const TrainerType& type, const Segment& segment, const DeviceInfo& device) {
    const Settings settings = type.runsScript() ? segment.settings : type.schema.resolve(segment.settings);
    return ledBy(segment.fingerprint, type.paths(settings, device.isCpu())).front();
}

} // namespace espalier
