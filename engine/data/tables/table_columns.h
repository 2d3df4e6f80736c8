#pragma once

#include "engine/data/tables/table_file.h"

// The columns that data.target, data.ignore and data.categorical name.
namespace espalier::data {

/// Returns the table's columns, with the uses that the settings give them. An unknown name is passed over.
std::vector<Column> namedColumns(const TableFile& file, const ExampleSource& source);

/// Refuses a missing target, and a name that no column has.
void checkNamesInSettings(const TableFile& file, const ExampleSource& source);

} // namespace espalier::data
