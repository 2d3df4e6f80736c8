#pragma once

#include "engine/data/tables/rows.h"

// Finding a table's separator and its header from its first rows.
namespace espalier::data {

/// How the first rows look with one separator.
struct Layout {
    char separator = ',';
    Rows::Place header; ///< Without a header, the first example.
    bool hasTitle = false;
    bool namesTarget = false;
    std::int64_t evenRows = 0; ///< The number of rows with the most common count of fields.
    std::size_t width = 0;     ///< The most common count of fields, up to the last that holds anything.
    bool hasRowNames = false; ///< Each row begins with a name for which the header has no field, as R writes.
};

/// `target` is the nameKey() of a column, or is empty.
Layout layoutOf(std::string_view text, const std::string& target);

Layout layoutWithoutHeader(std::string_view text);

/// Whether the supposed header holds the same kinds of value as the rows below it.
bool looksLikeData(const std::vector<std::string>& names, Rows below);

} // namespace espalier::data
