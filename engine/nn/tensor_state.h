#pragma once

#include "engine/run/state.h"

#include <ATen/core/Tensor.h>

namespace espalier {

/// Registers a contiguous tensor on any device. From then on it may only be changed in place.
void trackTensor(StateRegistry& state, const std::string& name, const at::Tensor& tensor);

} // namespace espalier
