#include "engine/run/api/state.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"

#include <algorithm>

namespace espalier::run {
namespace {

class CounterPart final : public StatePart {
public:
    explicit CounterPart(std::int64_t& counter) : counter_(counter) {}

    [[nodiscard]] store::ElementType type() const override { return store::ElementType::I64; }
    [[nodiscard]] std::vector<std::int64_t> shape() const override { return {}; }
    void read(std::int64_t /*offset*/, WritableBytes out) const override {
        std::memcpy(out.data(), &counter_, sizeof counter_);
    }
    void write(std::int64_t /*offset*/, Bytes bytes) override {
        std::memcpy(&counter_, bytes.data(), sizeof counter_);
    }

private:
    std::int64_t& counter_;
};

store::ArrayInfo infoOf(const std::string& name, const StatePart& part) {
    return {name, part.type(), part.shape()};
}

} // namespace

void ChangeMarks::mark(std::int64_t offset, std::int64_t size) {
    for (std::int64_t block = offset / store::blockSize;
         block * store::blockSize < offset + size && block < std::ssize(clean_); ++block) {
        clean_[block] = false;
    }
}

bool ChangeMarks::unchanged(const store::ArrayInfo& info, std::int64_t block) const {
    return info.bytes() > store::largestInlineArray && block < std::ssize(clean_) && clean_[block] &&
           std::min(store::blockSize, savedBytes_ - block * store::blockSize) == info.bytesInBlock(block);
}

void ChangeMarks::reset(const store::ArrayInfo& info) {
    clean_.assign(info.blockCount(), true);
    savedBytes_ = info.bytes();
}

void StateRegistry::add(const std::string& name, std::unique_ptr<StatePart> part) {
    if (!entries_.emplace(name, Entry{std::move(part)}).second) {
        fail(Fault::Work, "The trainer registers the state '%1' twice.", name);
    }
}

void StateRegistry::add(const std::string& name, std::int64_t& counter) {
    add(name, std::make_unique<CounterPart>(counter));
}

ChangeMarks& StateRegistry::addMarked(const std::string& name, std::unique_ptr<StatePart> part) {
    add(name, std::move(part));
    Entry& entry = entries_.at(name);
    entry.marked = true;
    return entry.marks;
}

std::int64_t StateRegistry::bytesToCopy() const {
    std::int64_t bytes = 0;
    for (const auto& [name, entry] : entries_) {
        const store::ArrayInfo info = infoOf(name, *entry.part);
        for (std::int64_t block = 0; block < info.blockCount(); ++block) {
            bytes += entry.marks.unchanged(info, block) ? 0 : info.bytesInBlock(block);
        }
    }
    return bytes;
}

void StateRegistry::capture(store::Snapshot& snapshot) {
    snapshot.arrays.clear();
    snapshot.overflow.clear();
    const std::int64_t sourceBytes = source_ != nullptr ? source_->beginCapture() : 0;
    WritableBytes room = snapshot.reserve(sourceBytes + bytesToCopy());
    if (source_ != nullptr) {
        source_->readArrays(room.first(sourceBytes), snapshot);
        room = room.subspan(sourceBytes);
    }
    for (auto& [name, entry] : entries_) {
        if (!entry.marked) {
            entry.part->expectRead();
        }
    }
    for (auto& [name, entry] : entries_) {
        store::Snapshot::Array& array =
            snapshot.arrays.emplace_back(store::Snapshot::Array{infoOf(name, *entry.part)});
        const std::int64_t count = array.info.blockCount();
        array.blocks.resize(count);
        for (std::int64_t block = 0; block < count; ++block) {
            // Neighbouring blocks are copied in one call, which matters when they are on a GPU.
            const std::int64_t offset = block * store::blockSize;
            std::size_t size = 0;
            for (; block < count && !entry.marks.unchanged(array.info, block); ++block) {
                array.blocks[block] = room.subspan(size, array.info.bytesInBlock(block));
                size += array.blocks[block].size();
            }
            if (size > 0) {
                entry.part->read(offset, room.first(size));
                room = room.subspan(size);
            }
        }
        if (entry.marked) {
            entry.marks.reset(array.info);
        }
    }
    std::ranges::sort(snapshot.arrays, {},
                      [](const store::Snapshot::Array& array) { return std::string_view(array.info.name); });
}

std::vector<store::ArrayInfo> StateRegistry::arraysUnder(std::string_view prefix) const {
    std::vector<store::ArrayInfo> arrays;
    for (const auto& [name, entry] : entries_) {
        if (name.starts_with(prefix)) {
            arrays.push_back(infoOf(name.substr(prefix.size()), *entry.part));
        }
    }
    return arrays;
}

void StateRegistry::forgetSaved() {
    for (auto& [name, entry] : entries_) {
        entry.marks.clean_.clear();
    }
}

void StateRegistry::restore(history::CheckpointReader& reader, std::string_view skipped) {
    const auto skips = [&](const std::string& name) { return !skipped.empty() && name.starts_with(skipped); };
    const store::Manifest& manifest = reader.manifest();
    for (const store::StoredArray& array : manifest.arrays) {
        if (source_ == nullptr && !entries_.contains(array.info.name)) {
            fail(Fault::Work, "The checkpoint holds '%1', which this trainer does not know.",
                 array.info.name);
        }
    }
    for (const auto& [name, entry] : entries_) {
        if (skips(name)) {
            continue;
        }
        const store::StoredArray* array = manifest.find(name);
        if (array == nullptr) {
            fail(Fault::Work, "The checkpoint lacks '%1', which this trainer needs.", name);
        }
        const store::ArrayInfo info = infoOf(name, *entry.part);
        if (info != array->info &&
            (info.type != array->info.type || !entry.part->reshape(array->info.shape))) {
            fail(Fault::Work, "'%1' is %2 in the checkpoint, but %3 with these settings.", name,
                 array->info.layout(), info.layout());
        }
    }
    for (const store::StoredArray& array : manifest.arrays) {
        if (!entries_.contains(array.info.name) || skips(array.info.name)) {
            continue;
        }
        Entry& entry = entries_.at(array.info.name);
        std::int64_t offset = 0;
        reader.read(array, [&](Bytes block) {
            entry.part->write(offset, block);
            offset += std::ssize(block);
        });
        if (entry.marked) {
            entry.marks.reset(array.info);
        }
    }
}

} // namespace espalier::run
