#include "engine/data/tables/table_columns.h"

#include "engine/core/error.h"
#include "engine/data/tables/names.h"

namespace espalier::data {
namespace {

std::vector<std::string> namesIn(const std::string& setting) {
    std::vector<std::string> names;
    for (Rows list(setting, ',', {}); list.next();) {
        names.insert(names.end(), list.fields().begin(), list.fields().end());
    }
    std::erase(names, "");
    return names;
}

} // namespace

std::vector<Column> namedColumns(const TableFile& file, const ExampleSource& source) {
    std::vector<Column> columns;
    for (const std::string& key : distinctKeys(file.names())) {
        columns.push_back({.name = file.names()[columns.size()], .key = key});
    }
    for (const std::string& name : namesIn(source.ignore)) {
        if (const std::optional<std::size_t> place = file.find(name, "data.ignore")) {
            columns[*place].use = Column::Use::Ignored;
        }
    }
    for (const std::string& name : namesIn(source.categorical)) {
        if (const std::optional<std::size_t> place = file.find(name, "data.categorical")) {
            columns[*place].declared = true;
        }
    }
    if (const std::optional<std::size_t> place = file.find(source.target, "data.target")) {
        columns[*place].use = Column::Use::Target;
    }
    return columns;
}

void checkNamesInSettings(const TableFile& file, const ExampleSource& source) {
    std::vector<std::string> names = file.names();
    std::erase(names, "");
    const auto check = [&](const std::string& field, const std::string& name) {
        const std::optional<std::size_t> place = file.find(name, field);
        if (!place && source.header == "no") {
            throwInvalidField(
                field, "%1 has no column '%2'. Without a header, its columns are numbered from 1 to %3.",
                file.path(), name, names.size());
        }
        if (!place) {
            throwInvalidField(field, "%1 has no column '%2'.%3 Its header, in row %4, names these: %5.",
                              file.path(), name, suggestion(name, names), file.headerRow(), someOf(names));
        }
        return place;
    };
    if (stripped(source.target).empty()) {
        throwInvalidField("data.target", "data.target is empty. Set it to the column of %1 to predict: %2.",
                          file.path(), someOf(names));
    }
    const std::optional<std::size_t> target = check("data.target", source.target);
    for (const std::string& name : namesIn(source.ignore)) {
        if (check("data.ignore", name) == target) {
            throwInvalidField("data.ignore", "'%1' is the target, so it cannot be in data.ignore.", name);
        }
    }
    for (const std::string& name : namesIn(source.categorical)) {
        check("data.categorical", name);
    }
}

} // namespace espalier::data
