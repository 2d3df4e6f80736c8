#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

// What a segment's script printed. Only its beginning and its end are kept, so a flood cannot fill the disk.
namespace espalier::history {

inline constexpr std::int64_t keptOutputHead = 64 << 10;
inline constexpr std::int64_t keptOutputTail = 1 << 20;

struct OutputPiece {
    std::int64_t position = 0; ///< The piece's offset in all that the script printed.
    std::string bytes;

    [[nodiscard]] std::int64_t end() const { return position + std::ssize(bytes); }
};

/// Output on its way to the catalog, in bounded memory.
class OutputBuffer {
public:
    void add(std::string_view bytes);
    std::vector<OutputPiece> take();

private:
    OutputPiece head_;
    OutputPiece tail_{keptOutputHead, {}};
};

void appendOutput(Catalog& catalog, const SegmentId& segment, std::span<const OutputPiece> pieces);

/// Returns what was printed from `position` on, and moves `position` to the end. A line in brackets stands
/// for each gap.
std::string readOutput(Catalog& catalog, const SegmentId& segment, std::int64_t& position);

/// Returns the output as a terminal would leave it: valid UTF-8 without colours, and with only the last state
/// of a redrawn line.
std::string plainOutput(std::string_view bytes);

} // namespace espalier::history
