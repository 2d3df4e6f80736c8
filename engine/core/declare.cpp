#include "engine/core/declare.h"

namespace espalier::declare {

Setting whole(std::string key, std::string label, std::int64_t fallback, double min, double max,
              std::string help) {
    return {std::move(key), std::move(label), fallback, std::move(help), Change::NewSegment, min, max};
}

Setting real(std::string key, std::string label, double fallback, double max, std::string help) {
    return {std::move(key), std::move(label), fallback, std::move(help), Change::NewSegment, 0, max};
}

Setting steps(std::string key, std::string label, std::int64_t fallback, std::string help) {
    Setting setting = whole(std::move(key), std::move(label), fallback, 0, 1e15, std::move(help));
    setting.unit = Unit::Steps;
    return setting;
}

Setting widths(std::string key, std::string label, Integers fallback, std::string help) {
    return {
        std::move(key), std::move(label), std::move(fallback), std::move(help), Change::FreshWeights, 1, 1e6,
        Scale::Log};
}

Setting choice(std::string key, std::string label, std::vector<std::string> choices, std::string help) {
    Setting setting{std::move(key), std::move(label), choices.front(), std::move(help)};
    setting.choices = std::move(choices);
    return setting;
}

Setting found(std::string key, std::string label, std::string help) {
    return input({std::move(key), std::move(label), std::string(), std::move(help)}, Refers::ToFinding);
}

Setting fixed(Setting setting) {
    setting.change = Change::FreshWeights;
    return setting;
}

Setting input(Setting setting, Refers refers) {
    setting.refers = refers;
    return setting;
}

Setting prominent(Setting setting) {
    setting.prominent = true;
    return setting;
}

std::vector<Setting> all(std::initializer_list<std::vector<Setting>> groups) {
    std::vector<Setting> settings;
    for (const std::vector<Setting>& group : groups) {
        settings.insert(settings.end(), group.begin(), group.end());
    }
    return settings;
}

} // namespace espalier::declare
