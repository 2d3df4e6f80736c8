#include "engine/core/settings.h"

#include "engine/core/error.h"

#include <cmath>

namespace espalier {

const Value& Settings::value(std::string_view key) const {
    const auto found = find(key);
    if (found == end()) {
        fail(Fault::Work, "The setting '%1' has no value.", key);
    }
    return found->second;
}

std::optional<double> Settings::optionalReal(std::string_view key) const {
    const double* number = std::get_if<double>(&value(key));
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

Settings Settings::with(const Settings& changes) const {
    Settings result = changes;
    result.insert(begin(), end());
    return result;
}

Settings Settings::changedSince(const Settings& before) const {
    Settings result = *this;
    std::erase_if(result, [&](const value_type& entry) {
        const auto found = before.find(entry.first);
        return found != before.end() && found->second == entry.second;
    });
    return result;
}

std::optional<double> numberIn(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*whole);
    }
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

bool valueBefore(const Value& one, const Value& other) {
    const std::optional<double> first = numberIn(one);
    const std::optional<double> second = numberIn(other);
    if (!first || !second || (one.index() == other.index() && !std::isnan(*first) && !std::isnan(*second))) {
        return one < other;
    }
    return *first < *second || (!std::isnan(*first) && std::isnan(*second));
}

std::string valueText(const Value& value) {
    struct Printer {
        std::string operator()(std::monostate /*none*/) const { return "none"; }
        std::string operator()(bool flag) const { return flag ? "true" : "false"; }
        std::string operator()(std::int64_t number) const { return groupedNumber(number); }
        std::string operator()(double number) const { return exactNumber(number); }
        std::string operator()(const std::string& text) const { return text; }
        std::string operator()(const Integers& numbers) const {
            std::vector<std::string> words;
            for (const std::int64_t number : numbers) {
                words.push_back(std::to_string(number));
            }
            return "[" + joined(words) + "]";
        }
    };
    return std::visit(Printer(), value);
}

} // namespace espalier
