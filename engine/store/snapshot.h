#pragma once

#include "engine/store/array.h"

#include <list>
#include <memory>

namespace espalier::store {

/// A copy of the training state that the writer can store while training goes on.
class Snapshot {
public:
    struct Array {
        ArrayInfo info;
        /// An empty block was not copied, because it has not changed since the previous checkpoint.
        std::vector<Bytes> blocks;
        bool mustBeFinite = true;
    };

    std::vector<Array> arrays; ///< Sorted by name.
    std::string observer;

    /// Whether a block that equals the previous checkpoint's is shared without being read back.
    bool trustsPrevious = false;

    std::list<std::string> overflow; ///< Holds the arrays whose size was not known when memory was reserved.

    /// Adds an array whose bytes lie together, in the reserved memory or in the overflow.
    void add(const ArrayInfo& info, Bytes bytes, bool mustBeFinite);

    /// Returns memory for the blocks. The memory is kept from one snapshot to the next, because the first
    /// touch of new pages costs several times the copy itself.
    WritableBytes reserve(std::int64_t bytes);

    /// Reserves the memory and touches its pages, so that another thread can do so before the first snapshot.
    void prepare(std::int64_t bytes) noexcept;

    /// The name of the first array with a NaN or an infinity in a copied block; empty if none has.
    [[nodiscard]] std::string firstNonFinite() const;

private:
    [[nodiscard]] bool resize(std::size_t size) noexcept;
    struct Unmap {
        std::size_t size;
        void operator()(std::byte* memory) const;
    };

    std::unique_ptr<std::byte, Unmap> memory_{nullptr, Unmap{0}};
};

} // namespace espalier::store
