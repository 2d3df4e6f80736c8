#pragma once

#include "engine/core/settings.h"

namespace espalier::study {

/// Rows of cells that can be written in several formats. In each of them, a text stays text.
struct TextTable {
    enum class Format : std::uint8_t { Text, Markdown, Latex, Csv, Tabs };

    /// Takes text, markdown, latex or csv, and refuses any other name.
    static Format formatNamed(std::string_view name);

    static bool isForSpreadsheets(Format format) { return format >= Format::Csv; }

    struct Cell {
        std::string text;
        bool isNumber = false; ///< The text holds only numbers and their signs, and is set as mathematics.
        bool bold = false;

        /// A spreadsheet gets whole numbers without separators, and an empty cell for none.
        static Cell of(const Value& value, Format format);
    };

    std::vector<std::string> header;
    std::vector<std::vector<Cell>> rows;

    /// The header and then the rows, as they are.
    [[nodiscard]] std::vector<std::vector<std::string>> texts() const;

    /// Format::Text is left to a terminal, and is written like Format::Tabs.
    [[nodiscard]] std::string write(Format format) const;
};

} // namespace espalier::study
