#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace espalier::data {

inline constexpr std::size_t maxColumns = 100'000;

/// Splits delimited text into fields, without their quotes and the spaces around them. A space as the
/// separator stands for any run of spaces and tabs.
class Rows {
public:
    /// Where a row begins, and how many came before it.
    struct Place {
        std::size_t offset = 0;
        std::int64_t before = 0;
    };

    Rows(std::string_view text, char separator, Place start)
        : text_(text), separator_(separator), alternative_(separator == ' ' ? '\t' : separator),
          at_(start.offset), number_(start.before) {}

    /// Moves to the next row that holds anything. Returns false at the end.
    bool next();

    /// The current row's fields, valid until next() is called. At most `maxColumns` + 1 are kept.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }

    /// The count of fields up to the last that holds anything.
    [[nodiscard]] std::size_t width() const { return width_; }

    /// The row's number. Rows are counted from 1, empty ones included, as in a spreadsheet.
    [[nodiscard]] std::int64_t number() const { return number_; }

    /// Whether a field began with a quote and did not end with one. It was then split as plain text.
    [[nodiscard]] bool hasOpenQuote() const { return openQuote_; }

    [[nodiscard]] Place rest() const { return {at_, number_}; }

private:
    void split();
    std::string_view takeField();
    bool takeQuoted(std::string_view& field);
    bool takeEscaped(std::string_view& field);
    std::string_view unescaped(std::string_view field);
    [[nodiscard]] std::size_t fieldEnd() const;
    [[nodiscard]] std::size_t afterSpaces(std::size_t at) const;
    [[nodiscard]] bool endsField(std::size_t at) const {
        return at >= text_.size() || text_[at] == separator_ || text_[at] == alternative_ ||
               text_[at] == '\n';
    }

    std::string_view text_;
    char separator_;
    char alternative_; ///< A second character that separates fields, or the separator again.
    std::size_t at_;
    std::int64_t number_;
    std::vector<std::string_view> fields_;
    std::deque<std::string> copies_;
    std::size_t width_ = 0;
    bool openQuote_ = false;
};

} // namespace espalier::data
