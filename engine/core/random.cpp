#include "engine/core/random.h"

#include "engine/core/hash.h"

#include <numeric>
#include <utility>

namespace espalier {

RandomStream::RandomStream(std::int64_t seed, std::string_view purpose) {
    const Hash hash = Hash::of(ByteWriter().put(seed).putRaw(purpose).data());
    std::memcpy(&key_, hash.bytes.data(), sizeof key_);
}

std::vector<std::int64_t> RandomStream::permutation(std::int64_t counter, std::int64_t size) const {
    std::vector<std::int64_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t i = size - 1; i > 0; --i) {
        std::swap(order[i],
                  order[static_cast<std::size_t>(uniform(counter, i) * static_cast<double>(i + 1))]);
    }
    return order;
}

} // namespace espalier
