#include "engine/script/metric_names.h"

#include "engine/core/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <regex>

namespace espalier::script {

bool mustRepeat(const std::string& key, const std::vector<std::string>& excepted) {
    static const std::regex measured(
        "(^|[^a-z])((run|wall)?time|times|timing|sec|secs|second|seconds|ms|elapsed|duration|latency|eta|["
        "fist]ps|"
        "speed|throughput|mfu|t?flops|mem|memory|rss|v?ram|util|utilization|pid)($|[^a-z])|(/|per_)s$");
    const std::string last = key.substr(key.rfind('/') + 1);
    return !std::regex_search(lowered(key), measured) &&
           std::ranges::none_of(excepted, [&](const std::string& pattern) {
               return pattern == key || fnmatch(pattern.c_str(), key.c_str(), 0) == 0 ||
                      fnmatch(pattern.c_str(), last.c_str(), 0) == 0;
           });
}

} // namespace espalier::script
