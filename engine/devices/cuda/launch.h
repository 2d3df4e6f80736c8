#pragma once

#include "engine/devices/kernels.h"

#include <cuda_runtime_api.h>

namespace espalier {

cudaError_t launchOn(cudaStream_t stream, const Kernel& kernel);

} // namespace espalier
