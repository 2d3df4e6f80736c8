#include "engine/core/random.h"

#include "engine/core/hash.h"

#include <numeric>
#include <utility>

namespace espalier {

RandomStream::RandomStream(std::int64_t seed, std::string_view purpose) {
    const Hash hash = Hash::of(ByteWriter().put(seed).putRaw(purpose).data());
    std::memcpy(&key_, hash.bytes.data(), sizeof key_);
}

void RandomStream::permute(std::int64_t counter, std::vector<std::int64_t>& order) const {
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t i = std::ssize(order) - 1; i > 0; --i) {
        std::swap(order[i], order[swapPartner(counter, i)]);
    }
}

} // namespace espalier
