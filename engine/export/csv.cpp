#include "engine/export/csv.h"

#include "engine/core/text.h"
#include "engine/history/metrics.h"

#include <cmath>

namespace espalier {

std::string csvField(std::string_view text) {
    const bool formula = trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    std::string field = formula ? "'" : "";
    for (const char c : text) {
        field.append(c == '"' ? 2 : 1, c);
    }
    // Some spreadsheets split at semicolons and tabs as well.
    return text.find_first_of(",;\t\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

void writeMetricsCsv(Catalog& catalog, const Line& line, const std::vector<std::string>& keys,
                     const std::function<void(std::string_view)>& write) {
    write("key,step,seconds,mean,min,max,count\n");
    for (const std::string& key : keys) {
        const std::string field = csvField(key);
        forEachPoint(catalog, line, key, [&](const Point& point) {
            write(joined({field, std::to_string(point.at.step),
                          exactNumber(std::round(point.at.seconds * 1e6) / 1e6), exactNumber(point.mean),
                          exactNumber(point.min), exactNumber(point.max), std::to_string(point.count) + "\n"},
                         ","));
        });
    }
}

} // namespace espalier
