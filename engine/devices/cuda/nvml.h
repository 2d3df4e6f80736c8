#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace espalier {

/// Asks the driver's management library, which, unlike CUDA, does not take memory on a GPU to
/// answer. The two number GPUs differently, so they are matched by UUID ("GPU-...").
std::optional<std::int64_t> freeGpuMemory(const std::string& uuid);

} // namespace espalier
