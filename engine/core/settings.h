#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace espalier {

using Integers = std::vector<std::int64_t>;

/// std::monostate is "none", for a number that is optional.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Integers>;

/// Values by dotted key. The typed getters are for settings that a Schema has resolved.
class Settings : public std::map<std::string, Value, std::less<>> {
public:
    using map::map;

    [[nodiscard]] const Value& value(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const { return std::get<bool>(value(key)); }
    [[nodiscard]] std::int64_t integer(std::string_view key) const {
        return std::get<std::int64_t>(value(key));
    }
    [[nodiscard]] double real(std::string_view key) const { return std::get<double>(value(key)); }
    [[nodiscard]] std::optional<double> optionalReal(std::string_view key) const;
    [[nodiscard]] const std::string& text(std::string_view key) const {
        return std::get<std::string>(value(key));
    }
    [[nodiscard]] const Integers& integers(std::string_view key) const {
        return std::get<Integers>(value(key));
    }

    /// Returns these settings with `changes` laid over them.
    [[nodiscard]] Settings with(const Settings& changes) const;

    /// Returns the entries that `before` lacks or has another value for.
    [[nodiscard]] Settings changedSince(const Settings& before) const;
};

/// Returns a whole or a real number as a double, and nothing for any other value.
std::optional<double> numberIn(const Value& value);

/// Orders numbers by their size, so that 1 and 1.0 are the same value.
bool valueBefore(const Value& one, const Value& other);

inline bool sameValue(const Value& one, const Value& other) {
    return one == other || (!valueBefore(one, other) && !valueBefore(other, one));
}

/// Formats a value for people. The text is exact: it reads back as the same value.
std::string valueText(const Value& value);

/// Encodes the settings as a flat JSON object.
std::string toJson(const Settings& settings);
Settings settingsFromJson(std::string_view json);

} // namespace espalier
