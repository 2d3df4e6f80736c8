#pragma once

#include "engine/executors/ssh/address.h"

#include <functional>

namespace espalier::ssh {

/// Copies this very espalier-cli, its modules and LibTorch into the address's folder, whole or not at all.
/// CUDA's libraries go along if that machine has a GPU or Slurm. `progress` gets bytes.
void install(const Address& address, const std::function<bool()>& cancelled,
             const std::function<void(std::int64_t done, std::int64_t total)>& progress);

} // namespace espalier::ssh
