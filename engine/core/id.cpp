#include "engine/core/id.h"

#include "engine/core/bytes.h"
#include "engine/core/error.h"

#include <unistd.h>

#include <array>
#include <chrono>

namespace espalier {

Id newId() {
    std::array<std::byte, 16> bits{};
    if (getentropy(bits.data(), bits.size()) != 0) {
        fail(Fault::Work, "The system gave no random bytes for an id.");
    }
    return hex(bits);
}

double wallTime() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

} // namespace espalier
