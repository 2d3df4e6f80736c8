#include "engine/devices/cuda/environments.h"

namespace espalier {
namespace {

template <class Dynamics>
__global__ void stepKernel(const BatchStep batch) {
    const std::int64_t i = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < batch.count) {
        stepOne<Dynamics>(batch, i);
    }
}

} // namespace

cudaError_t launchBatchStep(const BatchStep& batch, cudaStream_t stream) {
    constexpr unsigned threads = 128;
    const auto blocks = static_cast<unsigned>((batch.count + threads - 1) / threads);
    withDynamics(batch.kind, [&](auto dynamics) {
        stepKernel<decltype(dynamics)><<<blocks, threads, 0, stream>>>(batch);
    });
    return cudaGetLastError();
}

} // namespace espalier
