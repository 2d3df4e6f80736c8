#include "engine/core/error.h"
#include "engine/core/settings.h"

#include <nlohmann/json.hpp>

namespace espalier {
namespace {

using Json = nlohmann::json;

Value valueOf(const Json& json) {
    if (json.is_null()) {
        return {};
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number_integer()) {
        return json.get<std::int64_t>();
    }
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    return json.get<Integers>();
}

} // namespace

std::string toJson(const Settings& settings) {
    Json object = Json::object();
    for (const auto& [key, value] : settings) {
        object[key] = std::visit(
            []<class T>(const T& held) {
                if constexpr (std::is_same_v<T, std::monostate>) {
                    return Json();
                } else {
                    return Json(held);
                }
            },
            value);
    }
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Settings settingsFromJson(std::string_view json) {
    if (json == "{}") {
        return {};
    }
    try {
        const Json object = Json::parse(json);
        Settings settings;
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
            settings[key] = valueOf(value);
        }
        return settings;
    } catch (const Json::exception&) {
        fail(Fault::Damage, "Stored settings are not a flat JSON object.");
    }
}

} // namespace espalier
