#pragma once

#include "app/cli/terminal.h"

#include <nlohmann/json.hpp>

namespace espalier::cli {

using Json = nlohmann::ordered_json;

inline void printJson(const Json& json) {
    print(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

inline Json jsonOf(const Settings& settings) {
    return Json::parse(toJson(settings));
}

inline Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// Collects each item both as a JSON object and as a table row, and prints one of the two.
class Listing {
public:
    explicit Listing(std::vector<std::string> header) : rows_{std::move(header)} {}

    void add(Json object, std::vector<std::string> row) {
        objects_.push_back(std::move(object));
        rows_.push_back(std::move(row));
    }

    void print(bool json) const {
        if (json) {
            printJson(objects_);
        } else {
            printTable(rows_);
        }
    }

private:
    Json objects_ = Json::array();
    std::vector<std::vector<std::string>> rows_;
};

} // namespace espalier::cli
