#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace espalier::data {

/// Counts the different values of a column of text.
class Categories {
public:
    /// `declared` says that the user has named the column in data.categorical, so it holds no identifiers.
    explicit Categories(bool keepsCase = false, bool declared = false)
        : keepsCase_(keepsCase), declared_(declared) {}

    struct Entry {
        std::string name; ///< The value as it was first spelled.
        std::string key;
        std::int64_t count = 0;
        std::vector<std::string> otherCases = {}; ///< The first few spellings that differ in letter case.
    };

    /// The final categories, and for each entry its index among them.
    struct Order {
        std::vector<std::string> names;
        std::vector<float> places;
    };

    /// Counts the value and returns its entry's index. It stops once the values are clearly identifiers.
    std::int32_t add(std::string_view value);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    /// Whether nearly all of the values differ.
    [[nodiscard]] bool areIdentifiers() const;

    /// Sorts the categories by key. If there are more than `most`, the rarest share the last one.
    [[nodiscard]] Order order(std::size_t most) const;

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Index = std::unordered_map<std::string, std::int32_t, TextHash, std::equal_to<>>;

    bool keepsCase_;
    bool declared_;
    Index byKey_;
    Index bySpelling_;
    std::vector<Entry> entries_;
    std::int64_t count_ = 0;
    bool stopped_ = false;
};

} // namespace espalier::data
