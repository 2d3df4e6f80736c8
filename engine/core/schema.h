#pragma once

#include "engine/core/settings.h"

#include <limits>

namespace espalier {

/// When a setting may get another value.
enum class Change : std::uint8_t {
    Anytime,      ///< It only affects watching, so it may change while the run trains.
    NewSegment,   ///< It affects training: it changes in a fork or at a resume.
    FreshWeights, ///< It shapes the state, so only a new run can have another value.
};

enum class Scale : std::uint8_t { Linear, Log };
enum class Unit : std::uint8_t { None, Steps, Seconds, Size };

/// The types that a setting accepts. A script's defaults do not always reveal its settings' types.
enum class Accepts : std::uint8_t { OwnType, AnyNumber, Anything };

/// What a setting has to do with a run's inputs: its environment, its data or its first weights.
enum class Refers : std::uint8_t {
    ToNothing,
    ToInput,   ///< After a change, the inputs have to be checked again.
    ToPath,    ///< Like ToInput, and the value may name a file or a folder.
    ToFinding, ///< The engine sets it from the inputs, ignoring any given value. Forms leave it out.
};

/// The one declaration of a setting. Its type is that of its default; a default of none makes it
/// an optional real number.
struct Setting {
    std::string key;
    std::string label;
    Value fallback;
    std::string help;
    Change change = Change::NewSegment;
    double min = -std::numeric_limits<double>::infinity(); ///< Bounds a number, or each number in a list.
    double max = std::numeric_limits<double>::infinity();
    Scale scale = Scale::Linear;
    Unit unit = Unit::None;
    std::vector<std::string> choices = {}; ///< If not empty, the only texts allowed.
    bool prominent = false;                ///< Forms show it before the rest.
    Accepts accepts = Accepts::OwnType;
    Refers refers = Refers::ToNothing;
    std::string openPrefix = {};   ///< Texts that begin with this are allowed beside the choices.
    std::string fallbackName = {}; ///< A word that stands for the default, if its number would mislead.

    /// The key of a setting with an `openPrefix`. This one matters only while that one's value has the
    /// prefix.
    std::string dependsOn = {};

    /// Converts `given` to this setting's type, parsing text. Refuses a wrong type or a value out of bounds.
    [[nodiscard]] Value accept(const Value& given, char decimalPoint = '.') const;

    /// Formats `value` for a form: exactly, with its unit, so that accept() gives back the same value.
    [[nodiscard]] std::string display(const Value& value) const;

    /// Describes the values that the setting accepts, such as "a whole number from 1 to 256".
    [[nodiscard]] std::string expectation() const;
};

class Schema {
public:
    /// An open schema lets unknown keys pass unchecked, and counts them as affecting training.
    enum class Open : bool { No, Yes };

    Schema() = default;
    explicit Schema(std::vector<Setting> settings, Open open = Open::No)
        : settings_(std::move(settings)), open_(open == Open::Yes) {}

    [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
    [[nodiscard]] const Setting* find(std::string_view key) const;

    /// Refuses an unknown key, and suggests the nearest.
    [[nodiscard]] const Setting& at(const std::string& key) const;

    /// Refuses an unknown key, unless the schema is open.
    [[nodiscard]] Change changeOf(const std::string& key) const;

    /// Passes each entry of `given` through Setting::accept().
    [[nodiscard]] Settings accept(const Settings& given) const;

    /// Accepts `given`, and adds the default of each setting that it leaves out.
    [[nodiscard]] Settings resolve(const Settings& given) const;

    /// Returns the entries of `settings` that are declared with this kind of Change.
    [[nodiscard]] Settings only(Change change, const Settings& settings) const;

private:
    std::vector<Setting> settings_;
    bool open_ = false;
};

} // namespace espalier
