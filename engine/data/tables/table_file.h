#pragma once

#include "engine/data/examples.h"
#include "engine/data/tables/rows.h"

#include <map>
#include <set>

namespace espalier::data {

/// A table's text, with its separator and header found.
class TableFile {
public:
    enum class Extent : std::uint8_t { Start, Whole };

    TableFile(const ExampleSource& source, Extent extent);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] std::int64_t bytes() const { return std::ssize(text_); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] std::int64_t headerRow() const { return body_.before; }
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

    /// The column that `name` means in the setting `field`. Refuses a name that could mean two columns.
    [[nodiscard]] std::optional<std::size_t> find(const std::string& name, const std::string& field) const;

    /// Returns the rows below the header.
    [[nodiscard]] Rows rows() const { return {text_, separator_, body_}; }

    [[nodiscard]] bool fits(const Rows& row) const {
        return !row.hasOpenQuote() && row.fields().size() >= names_.size() && row.width() <= names_.size();
    }

    /// Refuses a row that does not fit. Returns false for a repeat of the header, as in concatenated files.
    [[nodiscard]] bool holdsData(const Rows& row) const;

private:
    void findHeader(const ExampleSource& source);
    void checkQuotes(const Rows& row) const;
    void checkNames() const;
    void indexNames();

    Path path_;
    std::string text_;
    char separator_ = ',';
    std::vector<std::string> names_;
    Rows::Place body_;
    std::vector<std::string> firstValues_; ///< The first row of a table that has no header.
    std::map<std::string, std::set<std::size_t>> byCasedKey_;
    std::map<std::string, std::set<std::size_t>> byKey_;
    std::vector<std::string> notices_;
};

} // namespace espalier::data
