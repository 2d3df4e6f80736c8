#include "engine/data/tables/table_file.h"

#include "engine/core/encoding.h"
#include "engine/data/reading.h"
#include "engine/data/tables/names.h"
#include "engine/data/tables/table_layout.h"

#include <algorithm>

namespace espalier::data {
namespace {

constexpr std::int64_t maxTableBytes = 8'000'000'000;
constexpr std::int64_t startBytes = 4 << 20;

void refuseOtherFormats(const Path& path, std::string_view start) {
    const bool zip = start.starts_with("PK\x03\x04");
    const std::string extension = lowered(path.extension().native());
    if (start.starts_with("\xD0\xCF\x11\xE0") || extension == ".xlsx" ||
        (zip && extension != ".zip" && extension != ".npz")) {
        throwInvalidField("data.path",
                          "%1 is a spreadsheet's own file. Save the sheet as CSV, and choose that.", path);
    }
    if (extension != ".npz" && (zip || start.starts_with("\x1F\x8B"))) {
        throwInvalidField("data.path", "%1 is compressed. Unpack it, and choose what it holds.", path);
    }
    if (start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8\xFF")) {
        throwInvalidField("data.path",
                          "%1 is one picture. Choose the folder that holds a folder for each class.", path);
    }
}

/// Returns true if Windows-1252 had to be assumed.
bool decode(const ExampleSource& source, std::string& text) {
    const Path& path = source.path;
    bool assumed = false;
    try {
        assumed = decodeTextInPlace(text, source.encoding == "auto" ? "" : source.encoding);
    } catch (const Error& error) {
        const std::string_view valid = std::string_view(text).substr(0, text.find('\0'));
        if (const auto rows = std::ranges::count(valid, '\n'); rows > 0 && valid.size() < text.size()) {
            throwInvalidField("data.path",
                              "%1, row %2: there is a zero byte, so the file is damaged or is not text.",
                              path, rows + 1);
        }
        throwInvalidField(
            "data.encoding",
            "%1 cannot be read as a table: %2. If it is one, set data.encoding to its encoding.", path,
            error.what());
    }
    if (text.ends_with('\x1A')) { // DOS ends a file with Ctrl-Z.
        text.pop_back();
    }
    return assumed;
}

/// Reads the start of the file. It takes whole lines only, so that no character is cut in two.
std::string startOf(const Path& path) {
    std::string text = fileStart(path, startBytes);
    refuseOtherFormats(path, text);
    if (const std::size_t end = text.find_last_of("\r\n");
        text.size() == startBytes && end != std::string::npos) {
        const bool littleEndian = end % 2 == 0 && text[end + 1] == '\0';
        text.resize(end + (littleEndian ? 2 : 1));
    }
    return text;
}

} // namespace

TableFile::TableFile(const ExampleSource& source, Extent extent) : path_(source.path), text_(startOf(path_)) {
    const std::int64_t size = fileSize(path_);
    if (extent == Extent::Whole && size >= startBytes) {
        if (size > maxTableBytes) {
            throwInvalidField("data.path", "%1 is %2, and the limit for a table is %3.", path_,
                              byteSize(size), byteSize(maxTableBytes));
        }
        checkMemory(path_, static_cast<double>(size), source.memoryLimit);
        text_ = fileStart(path_, size);
    }
    if (decode(source, text_)) {
        notices_.push_back(
            i18n("%1 is not in UTF-8, so it is read as Windows-1252. If it is in another encoding, "
                 "set data.encoding, as in data.encoding=gbk.",
                 path_));
    }
    findHeader(source);
    checkNames();
    indexNames();
}

void TableFile::findHeader(const ExampleSource& source) {
    const std::string_view start = std::string_view(text_).substr(0, startBytes);
    const bool headless = source.header == "no";
    const Layout layout = headless ? layoutWithoutHeader(start) : layoutOf(start, nameKey(source.target));
    Rows header(text_, layout.separator, layout.header);
    if (!header.next()) {
        throwInvalidField("data.path", "%1 is empty.", path_);
    }
    checkQuotes(header);
    if (header.width() < 2) {
        throwInvalidField("data.path",
                          "%1 has only one column. A table needs inputs and a target, with commas, "
                          "semicolons, tabs or spaces between them.",
                          path_);
    }
    if (header.width() > maxColumns) {
        throwInvalidField("data.path", "%1 has %2 columns, and the limit is %3.", path_, header.width(),
                          maxColumns);
    }
    names_.assign(header.fields().begin(), header.fields().end());
    names_.resize(headless ? std::max(layout.width, header.width()) : header.width());
    separator_ = layout.separator;
    body_ = headless ? layout.header : header.rest();
    if (layout.hasTitle) {
        notices_.push_back(i18n(headless ? "Row %1 is the first example, and what is above it is skipped."
                                         : "Row %1 is the header, and what is above it is skipped.",
                                header.number()));
    }
    if (headless) {
        firstValues_ = names_;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            names_[i] = "column " + std::to_string(i + 1); // Not translated, since settings name it.
        }
    } else if (layout.hasRowNames) {
        names_.insert(names_.begin(), "");
    } else if (source.header == "auto" && !source.firstRules &&
               looksLikeData(names_, {start, separator_, body_})) {
        throwInvalidField(
            "data.header",
            "%1, row %2: the first row looks like data, not like a header: %3. Set data.header to "
            "no, and data.target to a column's number. If it is the header, set data.header to yes.",
            path_, headerRow(), someOf(names_));
    }
}

void TableFile::indexNames() {
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (names_[i].empty()) {
            continue;
        }
        byCasedKey_[casedKey(names_[i])].insert(i);
        byKey_[nameKey(names_[i])].insert(i);
        // Without a header, a column also goes by its number. At either end, where targets stand, it goes by
        // its first value too.
        if (!firstValues_.empty()) {
            byKey_[std::to_string(i + 1)].insert(i);
        }
        if (!firstValues_.empty() && (i == 0 || i + 1 == names_.size())) {
            byKey_[nameKey(firstValues_[i])].insert(i);
        }
    }
    byKey_.erase("");
}

std::optional<std::size_t> TableFile::find(const std::string& name, const std::string& field) const {
    const auto exact = byCasedKey_.find(casedKey(name));
    const auto loose = byKey_.find(nameKey(name));
    if (exact == byCasedKey_.end() && loose == byKey_.end()) {
        return std::nullopt;
    }
    const std::set<std::size_t>& found = exact != byCasedKey_.end() ? exact->second : loose->second;
    if (found.size() > 1) {
        throwInvalidField(field, "In %1, '%2' could be '%3' or '%4'. Write the one that you mean in %5.",
                          path_, name, names_[*found.begin()], names_[*found.rbegin()], field);
    }
    return *found.begin();
}

void TableFile::checkNames() const {
    std::map<std::string, std::size_t> seen;
    for (std::size_t i = 0; i < names_.size(); ++i) {
        const auto [first, added] = seen.emplace(casedKey(names_[i]), i);
        if (added || names_[i].empty()) {
            continue;
        }
        throwInvalidField("data.path",
                          "%1, row %2: columns %3 and %4 are both named '%5'. Rename one or, if that row is "
                          "data, set data.header to no.",
                          path_, headerRow(), first->second + 1, i + 1, excerpt(names_[i]));
    }
}

void TableFile::checkQuotes(const Rows& row) const {
    if (row.hasOpenQuote()) {
        throwInvalidField("data.path",
                          "%1, row %2: a field begins with a quote that is not closed at its end.", path_,
                          row.number());
    }
}

bool TableFile::holdsData(const Rows& row) const {
    if (!fits(row)) {
        checkQuotes(row);
        throwInvalidField("data.path",
                          firstValues_.empty() ? "%1, row %2: the header has %3 fields, and this row has %4."
                                               : "%1, row %2: most rows have %3 fields, and this row has %4.",
                          path_, row.number(), names_.size(),
                          row.width() > names_.size() ? row.width() : row.fields().size());
    }
    return !std::equal(names_.begin(), names_.end(), row.fields().begin());
}

} // namespace espalier::data
