#include "engine/core/hash.h"

#include <xxhash.h>

namespace espalier {

Hash Hash::of(Bytes data) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(data.data(), data.size()));
    return std::bit_cast<Hash>(canonical);
}

} // namespace espalier
