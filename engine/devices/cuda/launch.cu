#include "engine/devices/cuda/launch.h"

namespace espalier {
namespace {

template <class Body>
__global__ void forEachIndex(const Body body) {
    const std::int64_t i = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < body.count) {
        body(i);
    }
}

struct Launcher {
    cudaStream_t stream;

    template <class Body>
    void operator()(const Body& body) const {
        constexpr unsigned threads = 128;
        const auto blocks = static_cast<unsigned>((body.count + threads - 1) / threads);
        forEachIndex<<<blocks, threads, 0, stream>>>(body);
    }
};

} // namespace

cudaError_t launchOn(cudaStream_t stream, const Kernel& kernel) {
    std::visit(Launcher{stream}, kernel);
    return cudaGetLastError();
}

} // namespace espalier
