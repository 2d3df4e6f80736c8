// Answers tests/bench/bayes.py. Each line of input has a space and the trials so far. With a seed, the answer
// is the next point, and else it is the settings' importances.
#include "engine/sweep/importance.h"
#include "engine/sweep/tpe.h"

#include <nlohmann/json.hpp>

#include <iostream>

using namespace espalier;
using Json = nlohmann::json;

namespace {

Json answer(const Json& request) {
    sweep::Space space;
    for (const auto& [key, range] : request.at("space").items()) {
        space.push_back(sweep::Dimension::parse(key, range.get<std::string>()));
    }
    std::vector<sweep::Trial> trials;
    for (const Json& trial : request.at("trials")) {
        trials.push_back({settingsFromJson(trial.at(0).dump()),
                          trial.at(1).is_null() ? history::Score() : trial.at(1).get<double>()});
    }
    const history::Ranking ranking{"value", true};
    if (request.contains("seed")) {
        return Json::parse(toJson(sweep::proposePoint(space, trials, ranking, request.at("seed"),
                                                      [](const Settings&) { return true; })));
    }
    Json shares;
    for (const auto& [key, share] : sweep::importanceOf(space, trials, ranking)) {
        shares[key] = share;
    }
    return shares;
}

} // namespace

int main() try {
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << answer(Json::parse(line)) << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
