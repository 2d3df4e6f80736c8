#include "engine/core/schema.h"

#include "engine/core/error.h"

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

constexpr std::size_t longestList = 64;

template <class T>
bool holds(const Value& value) {
    return std::holds_alternative<T>(value);
}

template <class T>
std::optional<Value> asValue(const std::optional<T>& value) {
    return value ? std::optional<Value>(*value) : std::nullopt;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view unwrapped(std::string_view text, char open, char close) {
    const bool wrapped = text.size() > 1 && text.front() == open && text.back() == close;
    return wrapped ? trimmed(text.substr(1, text.size() - 2)) : text;
}

std::optional<Integers> parseList(std::string_view text) {
    constexpr std::string_view separators = ",; ";
    text = unwrapped(text, '[', ']');
    Integers numbers;
    while (text.find_first_not_of(separators) != std::string_view::npos) {
        text.remove_prefix(text.find_first_not_of(separators));
        const std::string_view word = text.substr(0, text.find_first_of(separators));
        const std::optional<std::int64_t> number = parseInteger(word);
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
        text.remove_prefix(word.size());
    }
    return numbers;
}

std::optional<double> parseSeconds(std::string_view text, char decimalPoint) {
    for (const auto& [suffix, seconds] : {std::pair{"min", 60}, {"m", 60}, {"h", 3600}, {"s", 1}}) {
        if (text.ends_with(suffix)) {
            const auto count = parseReal(text.substr(0, text.rfind(suffix)), decimalPoint);
            return count ? std::optional(*count * seconds) : std::nullopt;
        }
    }
    return parseReal(text, decimalPoint);
}

std::optional<Value> parse(const Setting& setting, std::string_view typed, char decimalPoint) {
    const std::string_view text = unwrapped(unwrapped(trimmed(typed), '"', '"'), '\'', '\'');
    const std::string word = lowered(text);
    const bool off = isOneOf(word, {"none", "off"});
    if (!word.empty() && word == setting.fallbackName) {
        return setting.fallback;
    }
    if (holds<std::string>(setting.fallback)) {
        if (setting.choices.empty()) {
            return std::string(typed);
        }
        if (!setting.openPrefix.empty() && word.starts_with(setting.openPrefix) &&
            word != setting.openPrefix) {
            return setting.openPrefix + std::string(text.substr(setting.openPrefix.size()));
        }
        const auto choice = std::ranges::find(setting.choices, word, lowered);
        return choice != setting.choices.end() ? std::optional<Value>(*choice) : std::nullopt;
    }
    if (holds<bool>(setting.fallback)) {
        const bool yes = isOneOf(word, {"true", "yes", "on", "1"});
        return yes || isOneOf(word, {"false", "no", "off", "0"}) ? std::optional<Value>(yes) : std::nullopt;
    }
    if (holds<Integers>(setting.fallback)) {
        return asValue(parseList(text));
    }
    if (holds<std::monostate>(setting.fallback) && (off || text.empty())) {
        return Value();
    }
    std::string number = off && setting.unit != Unit::None ? "0" : word;
    if (constexpr std::string_view steps = "steps"; setting.unit == Unit::Steps && number.ends_with(steps)) {
        number.resize(number.size() - steps.size());
    }
    if (holds<std::int64_t>(setting.fallback)) {
        return asValue(parseInteger(number, decimalPoint));
    }
    return asValue(setting.unit == Unit::Seconds ? parseSeconds(number, decimalPoint)
                                                 : parseReal(number, decimalPoint));
}

/// Reads `text` as none, a JSON number, a flag or a list of whole numbers. Anything else stays text.
Value guessed(const std::string& text) {
    const std::string word = lowered(trimmed(text));
    if (word.empty() || word == "none") {
        return {};
    }
    try {
        const Settings read = settingsFromJson("{\"\":" + word + "}");
        const bool plain = read.size() == 1 && word.find('"') == std::string::npos &&
                           (!word.starts_with('[') || word.find('.') == std::string::npos);
        return plain ? read.begin()->second : text;
    } catch (const Error&) {
        return text;
    }
}

std::optional<Value> convert(const Setting& setting, const Value& given, char decimalPoint) {
    if (setting.accepts == Accepts::Anything) {
        return holds<std::string>(given) ? guessed(std::get<std::string>(given)) : given;
    }
    if (setting.accepts == Accepts::AnyNumber) {
        const std::optional<Value> whole = convert({.fallback = std::int64_t{0}}, given, decimalPoint);
        return whole ? whole : convert({.fallback = 0.0}, given, decimalPoint);
    }
    if (const auto* text = std::get_if<std::string>(&given)) {
        return parse(setting, *text, decimalPoint);
    }
    const bool wantsReal = holds<double>(setting.fallback) || holds<std::monostate>(setting.fallback);
    if (given.index() == setting.fallback.index() || (wantsReal && holds<double>(given))) {
        return given;
    }
    if (wantsReal && holds<std::int64_t>(given)) {
        return static_cast<double>(std::get<std::int64_t>(given));
    }
    if (holds<std::int64_t>(setting.fallback) && holds<double>(given)) {
        return asValue(wholeNumber(std::get<double>(given)));
    }
    return std::nullopt;
}

bool withinBounds(const Setting& setting, const Value& value) {
    const auto within = [&](auto number) {
        const auto real = static_cast<double>(number);
        return std::isfinite(real) && real >= setting.min && real <= setting.max;
    };
    if (const auto* list = std::get_if<Integers>(&value)) {
        return list->size() <= longestList && std::ranges::all_of(*list, within);
    }
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return within(*whole);
    }
    return !holds<double>(value) || within(std::get<double>(value));
}

std::string boundText(double bound) {
    const std::optional<std::int64_t> whole = wholeNumber(bound);
    return whole && *whole < 1'000'000'000 ? groupedNumber(*whole) : shortNumber(bound);
}

} // namespace

Value Setting::accept(const Value& given, char decimalPoint) const {
    const std::optional<Value> value = convert(*this, given, decimalPoint);
    if (!value || !withinBounds(*this, *value)) {
        const std::string shown = valueText(given);
        throwInvalidField(key, "%1 must be %2, not '%3'.%4", key, expectation(), shown,
                          suggestion(shown, choices));
    }
    return *value;
}

std::string Setting::display(const Value& value) const {
    if (!fallbackName.empty() && value == fallback) {
        return fallbackName;
    }
    if (accepts == Accepts::Anything && (holds<double>(value) || holds<std::int64_t>(value))) {
        const std::string json = toJson({{"", value}});
        return json.substr(4, json.size() - 5);
    }
    const std::string text = valueText(value);
    if (unit != Unit::None && text == "0") {
        return "off";
    }
    if (unit == Unit::Seconds) {
        const auto minutes = wholeNumber(std::get<double>(value) / 60);
        return minutes ? std::to_string(*minutes) + " min" : text + " s";
    }
    if (unit == Unit::Size) {
        const std::string size = byteSize(std::get<std::int64_t>(value));
        return asValue(parseInteger(size)) == value ? size : text;
    }
    return unit == Unit::Steps && text != "1" ? text + " steps" : text;
}

std::string Setting::expectation() const {
    if (accepts != Accepts::OwnType) {
        return i18n(accepts == Accepts::AnyNumber
                        ? "a number"
                        : "none, true, false, a number, a list of whole numbers or text");
    }
    if (holds<bool>(fallback)) {
        return i18n("true or false");
    }
    if (holds<std::string>(fallback)) {
        std::vector<std::string> words = choices;
        std::ranges::replace(words, std::string(), std::string("''"));
        if (!openPrefix.empty()) {
            words.push_back(openPrefix + "…");
        }
        return words.empty() ? i18n("text") : i18n("one of %1", joined(words));
    }
    std::string range;
    if (std::isfinite(max)) {
        range = i18n(" from %1 to %2", boundText(min), boundText(max));
    } else if (std::isfinite(min)) {
        range = i18n(" of at least %1", boundText(min));
    }
    if (holds<Integers>(fallback)) {
        return i18n("a list of up to %1 whole numbers%2", longestList, range);
    }
    if (holds<std::monostate>(fallback)) {
        return i18n("none or a number%1", range);
    }
    return i18n(holds<double>(fallback) ? "a number%1" : "a whole number%1", range);
}

const Setting* Schema::find(std::string_view key) const {
    const auto found = std::ranges::find(settings_, key, &Setting::key);
    return found != settings_.end() ? &*found : nullptr;
}

const Setting& Schema::at(const std::string& key) const {
    const Setting* setting = find(key);
    if (setting == nullptr) {
        std::vector<std::string> keys(settings_.size());
        std::ranges::transform(settings_, keys.begin(), &Setting::key);
        throwInvalidField(key, "There is no setting '%1'.%2", key, suggestion(key, keys));
    }
    return *setting;
}

Change Schema::changeOf(const std::string& key) const {
    return open_ && find(key) == nullptr ? Change::NewSegment : at(key).change;
}

Settings Schema::accept(const Settings& given) const {
    Settings accepted;
    for (const auto& [key, value] : given) {
        accepted[key] = open_ && find(key) == nullptr ? value : at(key).accept(value);
    }
    return accepted;
}

Settings Schema::resolve(const Settings& given) const {
    Settings resolved = accept(given);
    for (const Setting& setting : settings_) {
        resolved.emplace(setting.key, setting.fallback);
    }
    return resolved;
}

Settings Schema::only(Change change, const Settings& settings) const {
    Settings result = settings;
    std::erase_if(result, [&](const auto& entry) {
        const Setting* setting = find(entry.first);
        return setting != nullptr ? setting->change != change : !open_ || change != Change::NewSegment;
    });
    return result;
}

} // namespace espalier
