#include "engine/history/series/output.h"

#include "engine/core/encoding.h"
#include "engine/core/text.h"

#include <algorithm>
#include <utility>

namespace espalier::history {
namespace {

constexpr std::size_t mostPerCommit = 128 << 10;

std::size_t escapeLength(std::string_view bytes) {
    if (!bytes.starts_with("\x1b[")) {
        return 1;
    }
    const auto* last =
        std::find_if(bytes.begin() + 2, bytes.end(), [](char c) { return c < ' ' || c >= '@'; });
    return last - bytes.begin() + (last != bytes.end() && *last >= '@' ? 1 : 0);
}

std::size_t characterLength(std::string_view bytes) {
    for (std::size_t length = 2; length <= 4; ++length) {
        if (isUtf8(bytes.substr(0, length))) {
            return length;
        }
    }
    return 0;
}

} // namespace

void OutputBuffer::add(std::string_view bytes) {
    const std::string_view early = bytes.substr(0, keptOutputHead - head_.end());
    head_.bytes += early;
    tail_.bytes += bytes.substr(early.size());
    if (tail_.bytes.size() > 2 * mostPerCommit) {
        const std::size_t dropped = tail_.bytes.size() - mostPerCommit;
        tail_.bytes.erase(0, dropped);
        tail_.position += static_cast<std::int64_t>(dropped);
    }
}

std::vector<OutputPiece> OutputBuffer::take() {
    std::vector<OutputPiece> pieces;
    for (OutputPiece* piece : {&head_, &tail_}) {
        if (!piece->bytes.empty()) {
            pieces.push_back(std::exchange(*piece, {piece->end(), {}}));
        }
    }
    return pieces;
}

void appendOutput(Catalog& catalog, const SegmentId& segment, std::span<const OutputPiece> pieces) {
    for (const OutputPiece& piece : pieces) {
        catalog.run("INSERT INTO output VALUES (?, ?, ?)", segment, piece.position, bytesOf(piece.bytes));
        catalog.run("DELETE FROM output WHERE segment = ? AND position >= ? AND position < ?", segment,
                    keptOutputHead, piece.end() - keptOutputTail);
    }
}

std::string readOutput(Catalog& catalog, const SegmentId& segment, std::int64_t& position) {
    std::string text;
    Catalog::Rows rows = catalog.query(
        "SELECT position, bytes FROM output WHERE segment = ? AND position >= ? ORDER BY position", segment,
        position);
    while (rows.next()) {
        const OutputPiece piece{rows.integer(), rows.text()};
        if (piece.position > position) {
            text += "\n[" + i18n("%1 of output left out", byteSize(piece.position - position)) + "]\n";
        }
        text += piece.bytes;
        position = piece.end();
    }
    return text;
}

std::string plainOutput(std::string_view bytes) {
    std::string text;
    std::size_t lineStart = 0;
    for (bool returned = false; !bytes.empty();) {
        const auto first = static_cast<unsigned char>(bytes.front());
        std::size_t length = 1;
        if (first == '\n') {
            text += '\n';
            lineStart = text.size();
        } else if (first == '\r') {
            returned = true;
        } else if (first == 0x1b) {
            length = escapeLength(bytes);
        } else if (first >= ' ' || first == '\t') {
            if (std::exchange(returned, false)) {
                text.resize(lineStart);
            }
            length = first < 0x80 ? 1 : characterLength(bytes);
            text += length > 0 ? bytes.substr(0, length) : "\uFFFD";
        }
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

} // namespace espalier::history
