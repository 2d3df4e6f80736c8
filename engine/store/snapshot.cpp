#include "engine/store/snapshot.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <tuple>

namespace espalier::store {

void Snapshot::Unmap::operator()(std::byte* memory) const {
    munmap(memory, size);
}

bool Snapshot::resize(std::size_t size) noexcept {
    const std::size_t held = memory_ ? memory_.get_deleter().size : 0;
    size = std::max<std::size_t>(size, blockSize);
    if (held >= size && held <= 4 * size) {
        return true;
    }
    // Remapping keeps the pages that were already touched.
    void* memory = memory_ ? mremap(memory_.get(), held, size, MREMAP_MAYMOVE)
                           : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return false;
    }
    madvise(memory, size, MADV_HUGEPAGE);
    std::ignore = memory_.release();
    memory_ = {static_cast<std::byte*>(memory), Unmap{size}};
    return true;
}

void Snapshot::add(const ArrayInfo& info, Bytes bytes, bool mustBeFinite) {
    Array& array = arrays.emplace_back(Array{info, {}, mustBeFinite});
    for (std::int64_t block = 0; block < info.blockCount(); ++block) {
        array.blocks.push_back(bytes.subspan(block * blockSize, info.bytesInBlock(block)));
    }
}

WritableBytes Snapshot::reserve(std::int64_t bytes) {
    if (!resize(bytes)) {
        throw std::bad_alloc();
    }
    return {memory_.get(), static_cast<std::size_t>(bytes)};
}

void Snapshot::prepare(std::int64_t bytes) noexcept {
    constexpr std::int64_t page = 4096;
    for (std::int64_t at = resize(bytes) ? 0 : bytes; at < bytes; at += page) {
        memory_.get()[at] = {};
    }
}

std::string Snapshot::firstNonFinite() const {
    for (const Array& array : arrays) {
        if (array.mustBeFinite && !std::ranges::all_of(array.blocks, [&](Bytes block) {
                return allFinite(array.info.type, block);
            })) {
            return array.info.name;
        }
    }
    return {};
}

} // namespace espalier::store
