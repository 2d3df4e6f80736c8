#pragma once

#include "engine/tasks/batch_step.h"

#include <cuda_runtime_api.h>

namespace espalier {

cudaError_t launchBatchStep(const BatchStep& batch, cudaStream_t stream);

} // namespace espalier
