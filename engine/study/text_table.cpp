#include "engine/study/text_table.h"

#include "engine/core/error.h"
#include "engine/formats/csv.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace espalier::study {
namespace {

using Cell = TextTable::Cell;
using Format = TextTable::Format;

bool isControl(char c) {
    return static_cast<unsigned char>(c) < ' ';
}

std::string markdownText(std::string_view text) {
    std::string result;
    for (const char c : text) {
        result += std::string_view("\\`*_[]<>|~$&").find(c) != std::string_view::npos ? "\\" : "";
        result += isControl(c) ? ' ' : c;
    }
    return result;
}

std::string latexText(std::string_view text) {
    // In braces, a bracket or a star is no option of the line break before it, and hyphens make no dash.
    static const std::map<std::string_view, std::string_view> escapes = {{"\\", "\\textbackslash{}"},
                                                                         {"~", "\\textasciitilde{}"},
                                                                         {"^", "\\textasciicircum{}"},
                                                                         {"<", "\\textless{}"},
                                                                         {">", "\\textgreater{}"},
                                                                         {"|", "\\textbar{}"},
                                                                         {"{", "\\{"},
                                                                         {"}", "\\}"},
                                                                         {"$", "\\$"},
                                                                         {"&", "\\&"},
                                                                         {"#", "\\#"},
                                                                         {"_", "\\_"},
                                                                         {"%", "\\%"},
                                                                         {"[", "{[}"},
                                                                         {"*", "{*}"},
                                                                         {"--", "-{}-{}"},
                                                                         {"±", "$\\pm$"}};
    std::string result;
    while (!text.empty()) {
        const auto escape =
            std::ranges::find_if(escapes, [&](const auto& each) { return text.starts_with(each.first); });
        const bool plain = escape == escapes.end();
        result += !plain ? escape->second : isControl(text.front()) ? " " : text.substr(0, 1);
        text.remove_prefix(plain ? 1 : escape->first.size());
    }
    return result;
}

std::string latexNumbers(std::string_view text) {
    constexpr std::string_view plusMinus = "±";
    std::string result;
    while (!text.empty()) {
        std::size_t taken = 1;
        if (text.starts_with(plusMinus)) {
            result += "\\pm";
            taken = plusMinus.size();
        } else if (text.front() == 'e') {
            taken = std::min(text.find_first_not_of("+-0123456789", 1), text.size());
            result +=
                " \\times 10^{" + std::to_string(std::stoi(std::string(text.substr(1, taken - 1)))) + "}";
        } else if (text.starts_with(" [")) {
            result += "\\;";
        } else {
            result += text.starts_with(",") && !text.starts_with(", ") ? "{,}" : text.substr(0, 1);
        }
        text.remove_prefix(taken);
    }
    return result;
}

std::string field(const Cell& cell, Format format) {
    if (cell.text.empty()) {
        return {};
    }
    if (format == Format::Latex) {
        return !cell.isNumber ? latexText(cell.text)
               : cell.bold    ? "$\\mathbf{" + latexNumbers(cell.text) + "}$"
                              : "$" + latexNumbers(cell.text) + "$";
    }
    if (format == Format::Markdown) {
        const std::string text = cell.isNumber ? cell.text : markdownText(cell.text);
        return cell.bold ? "**" + text + "**" : text;
    }
    return cell.isNumber ? cell.text : formats::csvField(cell.text);
}

} // namespace

Format TextTable::formatNamed(std::string_view name) {
    constexpr std::array<std::string_view, 4> names = {"text", "markdown", "latex", "csv"};
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) {
        throwInvalid("There is no table format '%1'. Choose from %2.", name,
                     joined({names.begin(), names.end()}));
    }
    return static_cast<Format>(found - names.begin());
}

Cell Cell::of(const Value& value, Format format) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (isForSpreadsheets(format) && (whole != nullptr || value == Value())) {
        return {whole != nullptr ? std::to_string(*whole) : "", true};
    }
    return {valueText(value), std::isfinite(numberIn(value).value_or(HUGE_VAL))};
}

std::vector<std::vector<std::string>> TextTable::texts() const {
    std::vector<std::vector<std::string>> all = {header};
    for (const std::vector<Cell>& row : rows) {
        std::ranges::transform(row, std::back_inserter(all.emplace_back()), &Cell::text);
    }
    return all;
}

std::string TextTable::write(Format format) const {
    const auto line = [&](const auto& cells) {
        std::vector<std::string> fields;
        for (const auto& cell : cells) {
            fields.push_back(field(Cell{cell}, format));
        }
        return format == Format::Markdown ? "| " + joined(fields, " | ") + " |\n"
               : format == Format::Latex  ? joined(fields, " & ") + " \\\\\n"
                                          : joined(fields, format == Format::Csv ? "," : "\t") + "\n";
    };
    std::string body;
    for (const std::vector<Cell>& row : rows) {
        body += line(row);
    }
    std::string alignment;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const bool right = std::ranges::all_of(rows, [&](const auto& row) { return row[column].isNumber; });
        alignment += format == Format::Latex ? (right ? "r" : "l") : right ? "| ---: " : "| --- ";
    }
    if (format == Format::Latex) {
        return "\\begin{tabular}{" + alignment + "}\n\\hline\n" + line(header) + "\\hline\n" + body +
               "\\hline\n\\end{tabular}\n";
    }
    return line(header) + (format == Format::Markdown ? alignment + "|\n" : "") + body;
}

} // namespace espalier::study
