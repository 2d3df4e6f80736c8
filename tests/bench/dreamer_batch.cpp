// Prints each DreamerCase as JSON, for tests/oracles/sheeprl_dreamer.py.
#include "tests/support/dreamer_case.h"

#include <nlohmann/json.hpp>

#include <iostream>

using namespace espalier;

namespace {

nlohmann::json jsonOf(const at::Tensor& tensor) {
    if (!tensor.defined()) {
        return nullptr;
    }
    const at::Tensor values = tensor.detach().to(at::kFloat).contiguous();
    return {{"shape", values.sizes().vec()},
            {"values",
             std::vector(values.const_data_ptr<float>(), values.const_data_ptr<float>() + values.numel())}};
}

} // namespace

int main() try {
    nlohmann::json all;
    for (const char* recipe : test::DreamerCase::recipes) {
        const test::DreamerCase own(recipe, true);
        nlohmann::json& entry = all[recipe] = {{"results", own.results},
                                               {"gradient", jsonOf(own.gradient)},
                                               {"return_scale", test::DreamerCase::returnScale}};
        entry["settings"] = nlohmann::json::parse(toJson(own.settings));
        for (const auto& [key, weights] :
             {std::pair{"weights", &own.weights}, {"slow_critic", &own.slowCritic}}) {
            for (const auto& [name, values] : weights->named()) {
                entry[key].push_back({name, jsonOf(values)});
            }
        }
        std::ranges::transform(own.inputs, std::back_inserter(entry["inputs"]), jsonOf);
    }
    std::cout << all << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
