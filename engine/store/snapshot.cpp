#include "engine/store/snapshot.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace espalier {

void Snapshot::Unmap::operator()(std::byte* memory) const {
    munmap(memory, size);
}

WritableBytes Snapshot::reserve(std::int64_t bytes) {
    const auto needed = static_cast<std::size_t>(bytes);
    const std::size_t wanted = std::max<std::size_t>(needed, blockSize);
    const std::size_t held = memory_ ? memory_.get_deleter().size : 0;
    if (held < wanted || held > 4 * wanted) {
        memory_.reset();
        void* memory = mmap(nullptr, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) {
            throw std::bad_alloc();
        }
        madvise(memory, wanted, MADV_HUGEPAGE);
        memory_ = {static_cast<std::byte*>(memory), Unmap{wanted}};
    }
    return {memory_.get(), needed};
}

std::string Snapshot::firstNonFinite() const {
    for (const Array& array : arrays) {
        if (!std::ranges::all_of(array.blocks,
                                 [&](Bytes block) { return allFinite(array.info.type, block); })) {
            return array.info.name;
        }
    }
    return {};
}

} // namespace espalier
