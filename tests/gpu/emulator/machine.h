#pragma once

#include "tests/gpu/emulator/controls.h"

#include <cuda_runtime_api.h>

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

// The state of the emulated GPUs, behind the functions that stand in for NVIDIA's libraries.
//
// A GPU's memory is the host's, under a protection key. A stream is a queue that does nothing until
// something waits for it, so a missing wait shows as stale numbers. One lock guards all of it, and the thread
// that waits does the work.
namespace espalier::emulator {

using Work = std::function<void()>;

} // namespace espalier::emulator

struct CUgraph_st {
    std::vector<espalier::emulator::Work> nodes;
    std::vector<void*> allocations; ///< By cudaMallocAsync, and not freed within the graph.
    bool broken = false;
};

struct CUstream_st {
    int device = 0;
    std::deque<espalier::emulator::Work> queue;
    std::int64_t queued = 0;
    std::int64_t done = 0;
    std::unique_ptr<CUgraph_st> capture;
    std::chrono::steady_clock::time_point busyUntil = {}; ///< See Machine::pace.
};

namespace espalier::emulator {

struct Gpu {
    std::string name;
    int capability = 0; ///< Times ten.
    std::size_t totalBytes = 0;
    std::size_t usedBytes = 0; ///< By this process and by imagined others.
    int number = 0;            ///< On the machine, whatever CUDA_VISIBLE_DEVICES hides.
    int protectionKey = -1;
    bool hasContext = false;
    CUstream_st defaultStream;
    std::map<const void*, int> sharedAllowed; ///< By kernel, beyond the usual 48 KiB.

    [[nodiscard]] int sharedBytes() const;
    [[nodiscard]] cudaUUID_t uuid() const;
};

struct Allocation {
    static constexpr int pinned = -1;

    std::size_t size;
    int device;
};

/// Gives the work of one of Espalier's own kernels, or nothing for one of LibTorch's.
using Twins = Work (*)(const char* name, void* argument, unsigned blocks, unsigned threads,
                       std::size_t sharedBytes);

struct Machine {
    Machine();

    std::recursive_mutex mutex;
    std::deque<Gpu> installed;
    std::vector<Gpu*> gpus; ///< Those that CUDA shows.
    int driverVersion = 13'000;
    std::vector<CUstream_st*> streams;
    std::map<const char*, Allocation> allocations;
    std::unordered_map<const void*, const char*> kernelNames;
    Faults faults;
    Counts counts;

    /// If set, a launch for small runs computes nothing and takes this long, which leaves what the host
    /// costs. The first few are spared, so that the first-use test passes.
    std::chrono::microseconds pace{};
    Twins twins = nullptr;

    Gpu& current();
    CUstream_st& stream(cudaStream_t handle);
    [[nodiscard]] const Allocation* allocationOf(const void* address) const;

    /// Queues or captures a kernel or a copy.
    cudaError_t submit(cudaStream_t handle, Work work);

    /// The same without counting it.
    static void enqueue(CUstream_st& stream, Work work);

    /// Does the stream's work until `count` pieces are done.
    void drain(CUstream_st& stream, std::int64_t count);
    void drainDevice(int device);

    /// Does a piece of work with the right to this GPU's memory, as a copy to it from another GPU has.
    void reach(int device, const Work& work);

    /// For a call that CUDA forbids while the calling thread captures.
    cudaError_t outsideCapture(const std::string& call);

    cudaError_t violation(cudaError_t error, const std::string& what);
};

Machine& machine();

/// What CUDA keeps for each thread.
struct Caller {
    int device = 0;
    cudaError_t lastError = cudaSuccess;
    cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
    CUstream_st* capturing = nullptr;

    // For the twins of LibTorch's operators:
    std::int64_t idleKernels = 0; ///< Launched with nothing to compute them.
    CUstream_st* lastStream = nullptr;
};

Caller& caller();

inline cudaError_t failed(cudaError_t error) {
    return caller().lastError = error;
}

/// Runs a call of the runtime that needs a context, under the lock.
template <class Call>
cudaError_t withContext(Call call) {
    Machine& all = machine();
    const std::scoped_lock lock(all.mutex);
    if (all.gpus.empty()) {
        return failed(cudaErrorNoDevice);
    }
    if (all.faults.lost) {
        return cudaErrorIllegalAddress;
    }
    all.current().hasContext = true;
    return call(all);
}

/// A product or a convolution of NVIDIA's libraries, or a kernel of LibTorch's.
cudaError_t launchIdle(cudaStream_t stream);

} // namespace espalier::emulator
