#include "engine/script/remote_state.h"

#include "engine/core/error.h"
#include "engine/process/memory.h"
#include "engine/script/rank_parts.h"

#include <algorithm>
#include <set>

namespace espalier::script {
namespace {

store::ElementType typeNamed(const std::string& name) {
    for (std::size_t i = 0; i < store::elementTypeCount; ++i) {
        if (store::elementName(static_cast<store::ElementType>(i)) == name) {
            return static_cast<store::ElementType>(i);
        }
    }
    fail(Fault::Work, "The script sent an array of the unknown type %1.", name);
}

/// Calls `visit` for each run of bytes that a box has in a row-major array, with its place and its length.
template <class Visit>
void forEachRun(const store::ArrayInfo& whole, const std::vector<std::int64_t>& corner,
                const std::vector<std::int64_t>& extent, Visit visit) {
    const std::vector<std::int64_t>& shape = whole.shape;
    // The box lies together over the last axes, which it fills.
    std::size_t axis = shape.size() - 1;
    std::int64_t unit = store::elementSize(whole.type);
    for (; axis > 0 && extent[axis] == shape[axis]; --axis) {
        unit *= shape[axis];
    }
    std::int64_t runs = 1;
    std::ranges::for_each(std::span(extent).first(axis), [&](std::int64_t length) { runs *= length; });
    for (std::int64_t run = 0; run < runs; ++run) {
        std::int64_t place = corner[axis];
        std::int64_t stride = shape[axis];
        std::int64_t rest = run;
        for (std::size_t outer = axis; outer-- > 0; stride *= shape[outer], rest /= extent[outer]) {
            place += (corner[outer] + rest % extent[outer]) * stride;
        }
        visit(place * unit, extent[axis] * unit);
    }
}

} // namespace

/// One of rank 0's arrays in the snapshot, and which shards of it have come.
struct RemoteState::Whole {
    const Part* part;
    WritableBytes bytes;
    std::set<std::vector<std::int64_t>> corners = {};
    std::int64_t filled = 0;
};

std::int64_t RemoteState::Part::bytesSent() const {
    return corner.empty() ? info.bytes() : store::ArrayInfo{{}, info.type, extent}.bytes();
}

RemoteState::RemoteState(Connection& script, const std::vector<Connection::Json>& memories)
    : script_(script) {
    for (const Connection::Json& memory : memories) {
        // In a container or on another node, the number that a rank has for itself may be another process's
        // here.
        const pid_t process = memory.at(0);
        const std::string token = memory.at(2);
        std::string found(token.size(), '\0');
        const bool readable =
            process::readMemory(process, {{memory.at(1), writableBytesOf(found)}}) && found == token;
        ranks_.push_back({readable ? process : 0});
    }
}

void RemoteState::takeList(int rank, const Connection::Json& message) {
    std::vector<Part>& parts = ranks_[rank].parts = {};
    for (const Connection::Json& array : message.at("arrays")) {
        const Part& part = parts.emplace_back(Part{{array.at(0), typeNamed(array.at(1)), array.at(2)},
                                                   array.at(3),
                                                   array.at(4),
                                                   array.at(5),
                                                   array.at(6)});
        for (std::size_t axis = 0;
             !part.corner.empty() && part.bytesSent() > 0 && axis < part.info.shape.size(); ++axis) {
            if (part.corner.at(axis) < 0 ||
                part.corner.at(axis) + part.extent.at(axis) > part.info.shape[axis]) {
                fail(Fault::Work, "The ranks' shards of '%1' do not make one tensor.", part.info.name);
            }
        }
    }
    ranks_[rank].notes = script_.read(message.at("notes").get<std::int64_t>(), rank);
}

std::int64_t RemoteState::beginCapture() {
    if (!last_) {
        for (int rank = 0; rank < script_.ranks(); ++rank) {
            script_.send({{"is", "capture"}, {"direct", ranks_[rank].process != 0}}, rank);
        }
        script_.gather({"state"}, [this](int rank, const Connection::Json& message) {
            takeList(rank, message);
            return Connection::Next::OtherRanks;
        });
    }
    std::int64_t bytes = 0;
    std::ranges::for_each(ranks_.front().parts, [&](const Part& part) { bytes += part.info.bytes(); });
    return bytes;
}

void RemoteState::copy(int rank, const Part& part, WritableBytes out) {
    if (part.address == 0) {
        script_.read(out, rank);
    } else if (!process::readMemory(ranks_[rank].process, {{part.address, out}})) {
        if (script_.ranks() > 1) {
            script_.failWithExit({});
        }
        fail(Fault::Work, "The script's memory could not be read while its state was saved.");
    }
}

/// Where several ranks hold the same shard, the checkpoint has room for it once, so they must agree.
void RemoteState::placeShard(int rank, const Part& part, Whole& whole) {
    buffer_.resize(part.bytesSent());
    copy(rank, part, writableBytesOf(buffer_));
    if (buffer_.empty()) {
        return;
    }
    const bool first = whole.corners.insert(part.corner).second;
    whole.filled += first ? part.bytesSent() : 0;
    const char* next = buffer_.data();
    forEachRun(part.info, part.corner, part.extent, [&](std::int64_t place, std::int64_t length) {
        if (first) {
            std::memcpy(&whole.bytes[place], next, length);
        } else if (std::memcmp(&whole.bytes[place], next, length) != 0) {
            fail(Fault::Work, "The ranks' shards of '%1' do not make one tensor.", part.info.name);
        }
        next += length;
    });
}

void RemoteState::read(WritableBytes room, store::Snapshot& into) {
    if (last_) {
        std::ranges::copy(bytesOf(*last_), room.begin());
    }
    std::map<std::string_view, Whole> wholes;
    for (const Part& part : ranks_.front().parts) {
        const WritableBytes bytes = room.first(part.info.bytes());
        room = room.subspan(bytes.size());
        into.add(part.info, bytes, part.mustBeFinite);
        wholes.emplace(part.info.name, Whole{&part, bytes});
    }
    for (int rank = 0; !last_ && rank < script_.ranks(); ++rank) {
        for (const Part& part : ranks_[rank].parts) {
            const auto found = wholes.find(part.info.name);
            Whole* whole =
                found != wholes.end() && found->second.part->info == part.info ? &found->second : nullptr;
            if (!part.corner.empty()) {
                if (whole == nullptr || whole->part->corner.empty()) {
                    fail(Fault::Work, "The ranks' shards of '%1' do not make one tensor.", part.info.name);
                }
                placeShard(rank, part, *whole);
                continue;
            }
            if (rank == 0 && whole != nullptr) {
                copy(rank, part, whole->bytes);
                continue;
            }
            buffer_.resize(part.info.bytes());
            copy(rank, part, writableBytesOf(buffer_));
            if (whole == nullptr || !whole->part->corner.empty() || textOf(whole->bytes) != buffer_) {
                into.add({partOfRank(rank, part.info.name), part.info.type, part.info.shape},
                         bytesOf(into.overflow.emplace_back(buffer_)), part.mustBeFinite);
            }
        }
        if (ranks_[rank].process != 0) {
            script_.send({{"is", "copied"}}, rank);
        }
    }
    for (const auto& [name, whole] : wholes) {
        if (!whole.part->corner.empty() && whole.filled != std::ssize(whole.bytes)) {
            fail(Fault::Work, "The ranks' shards of '%1' do not make one tensor.", name);
        }
    }
}

void RemoteState::receiveLast() {
    takeList(0, script_.receive({"state"}));
    std::string bytes;
    for (const Part& part : ranks_.front().parts) {
        bytes.resize(bytes.size() + part.info.bytes());
        script_.read(writableBytesOf(bytes).last(part.info.bytes()));
    }
    last_ = std::move(bytes);
}

std::string RemoteState::notes() const {
    std::vector<std::string> all;
    std::ranges::transform(ranks_, std::back_inserter(all), &Rank::notes);
    return joinNotes(all);
}

} // namespace espalier::script
