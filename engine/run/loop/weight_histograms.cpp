#include "engine/run/loop/weight_histograms.h"

#include "engine/history/series/histogram.h"

namespace espalier::run {

std::int64_t histogramInterval(const Settings& settings) {
    const auto found = settings.find("metrics.histogram_every_steps");
    const auto* steps = found != settings.end() ? std::get_if<std::int64_t>(&found->second) : nullptr;
    return steps != nullptr ? *steps : 0;
}

std::vector<history::Artifact> weightHistograms(const Learner& learner) {
    std::vector<history::Artifact> artifacts;
    std::vector<float> values;
    for (const auto& [prefix, arrays] :
         {std::pair{"weights/", &learner.state}, {"gradients/", &learner.gradients}}) {
        for (const store::ArrayInfo& array : arrays->arraysUnder("model/")) {
            if (array.type == store::ElementType::F32) {
                values.resize(array.bytes() / std::int64_t{sizeof(float)});
                arrays->read("model/" + array.name, std::as_writable_bytes(std::span(values)));
                artifacts.push_back({prefix + array.name, learner.progress.step,
                                     std::string(history::Histogram::mediaType),
                                     history::Histogram::of(values).encode()});
            }
        }
    }
    return artifacts;
}

} // namespace espalier::run
