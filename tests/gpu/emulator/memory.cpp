// The runtime's functions that allocate and copy.
#include "tests/gpu/emulator/machine.h"

#include <sys/mman.h>

#include <cstring>

using namespace espalier::emulator;

namespace {

constexpr std::size_t guardPage = 4096;

cudaError_t allocate(Machine& all, void** address, std::size_t size) {
    Gpu& gpu = all.current();
    if (gpu.usedBytes + size > gpu.totalBytes || size > all.faults.largestAllocation) {
        return failed(cudaErrorMemoryAllocation);
    }
    *address = mmap(nullptr, size + guardPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    mprotect(*address, size, PROT_READ | PROT_WRITE);
    // What was never written reads as NaN, or as -1. A huge block is left alone, so that it takes no memory.
    if (size <= std::size_t{64} << 20) {
        std::memset(*address, 0xFF, size);
    }
    pkey_mprotect(*address, size, PROT_READ | PROT_WRITE, gpu.protectionKey);
    all.allocations[static_cast<char*>(*address)] = {size, caller().device};
    gpu.usedBytes += size;
    all.counts.bytes += static_cast<std::int64_t>(size);
    all.counts.peakBytes = std::max(all.counts.peakBytes, all.counts.bytes);
    return cudaSuccess;
}

/// The addresses stay reserved, so that any later use of them faults.
void release(Machine& all, void* address) {
    const Allocation allocation = all.allocations.extract(static_cast<char*>(address)).mapped();
    if (allocation.device != Allocation::pinned) {
        all.gpus.at(allocation.device)->usedBytes -= allocation.size;
        all.counts.bytes -= static_cast<std::int64_t>(allocation.size);
    }
    mprotect(address, allocation.size, PROT_NONE);
    madvise(address, allocation.size, MADV_DONTNEED);
}

bool onDevice(const Allocation* allocation) {
    return allocation != nullptr && allocation->device != Allocation::pinned;
}

} // namespace

extern "C" {

cudaError_t cudaMalloc(void** address, std::size_t size) {
    return withContext([&](Machine& all) {
        const cudaError_t refusal = all.outsideCapture("cudaMalloc");
        return refusal != cudaSuccess ? refusal : allocate(all, address, size);
    });
}

cudaError_t cudaFree(void* address) {
    return withContext([&](Machine& all) {
        const cudaError_t refusal = all.outsideCapture("cudaFree");
        if (refusal == cudaSuccess && address != nullptr) {
            all.drainDevice(all.allocations.at(static_cast<char*>(address)).device);
            release(all, address);
        }
        return refusal;
    });
}

cudaError_t cudaMallocAsync(void** address, std::size_t size, cudaStream_t handle) {
    return withContext([&](Machine& all) {
        const cudaError_t result = allocate(all, address, size);
        if (CUgraph_st* graph = all.stream(handle).capture.get(); graph != nullptr && result == cudaSuccess) {
            graph->allocations.push_back(*address);
        }
        return result;
    });
}

cudaError_t cudaFreeAsync(void* address, cudaStream_t handle) {
    return withContext([&](Machine& all) {
        CUstream_st& stream = all.stream(handle);
        if (!stream.capture) {
            Machine::enqueue(stream, [&all, address] { release(all, address); });
        } else if (std::erase(stream.capture->allocations, address) == 0) {
            return all.violation(cudaErrorInvalidValue, "a graph to free what it did not allocate");
        }
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int /*device*/) {
    *pool = nullptr;
    return cudaSuccess;
}
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr /*attribute*/, void* /*value*/) {
    return cudaSuccess;
}
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t /*pool*/, std::size_t /*bytes*/) {
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** address, std::size_t size, unsigned /*flags*/) {
    return withContext([&](Machine& all) {
        const cudaError_t refusal = all.outsideCapture("cudaHostAlloc");
        if (refusal == cudaSuccess) {
            *address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            all.allocations[static_cast<char*>(*address)] = {size, Allocation::pinned};
        }
        return refusal;
    });
}

cudaError_t cudaFreeHost(void* address) {
    return withContext([&](Machine& all) {
        all.drainDevice(caller().device);
        release(all, address);
        return cudaSuccess;
    });
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
    return withContext([&](Machine& all) {
        *total = all.current().totalBytes;
        *free = *total - all.current().usedBytes;
        return cudaSuccess;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* out, const void* address) {
    const std::scoped_lock lock(machine().mutex);
    *out = {};
    if (const Allocation* allocation = machine().allocationOf(address)) {
        out->type = onDevice(allocation) ? cudaMemoryTypeDevice : cudaMemoryTypeHost;
        out->device = std::max(allocation->device, 0);
        out->devicePointer = const_cast<void*>(address);
    }
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* address, int value, std::size_t size, cudaStream_t stream) {
    return withContext(
        [&](Machine& all) { return all.submit(stream, [=] { std::memset(address, value, size); }); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, cudaMemcpyKind kind,
                            cudaStream_t handle) {
    return withContext([&](Machine& all) {
        const Allocation* target = all.allocationOf(to);
        const Allocation* source = all.allocationOf(from);
        if ((kind == cudaMemcpyDeviceToHost && !onDevice(source)) ||
            (kind == cudaMemcpyHostToDevice && !onDevice(target))) {
            return all.violation(cudaErrorInvalidValue, "a copy whose addresses do not fit its direction");
        }
        CUstream_st& stream = all.stream(handle);
        if (stream.capture && (target == nullptr || source == nullptr)) {
            stream.capture->broken = true;
            return all.violation(cudaErrorStreamCaptureUnsupported, "a copy of pageable memory in a capture");
        }
        all.counts.readBacks += onDevice(target) ? 0 : 1;
        all.counts.uploads += onDevice(source) ? 0 : 1;
        if (onDevice(source) && onDevice(target) && source->device != target->device) {
            if (stream.capture) {
                stream.capture->broken = true;
                return all.violation(cudaErrorStreamCaptureUnsupported, "a copy between GPUs in a capture");
            }
            const int other = stream.device == source->device ? target->device : source->device;
            return all.submit(handle, [=, &all] { all.reach(other, [=] { std::memcpy(to, from, size); }); });
        }
        // Pageable memory is read before the call returns, and is written before it returns too.
        const cudaError_t result =
            source != nullptr
                ? all.submit(handle, [=] { std::memmove(to, from, size); })
                : all.submit(handle, [to, staged = std::string(static_cast<const char*>(from), size)] {
                      staged.copy(static_cast<char*>(to), staged.size());
                  });
        if (target == nullptr) {
            all.drain(stream, stream.queued);
        }
        return result;
    });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int /*toDevice*/, const void* from, int /*fromDevice*/,
                                std::size_t size, cudaStream_t handle) {
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, handle);
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
    const cudaError_t result = cudaMemcpyAsync(to, from, size, kind, nullptr);
    return result != cudaSuccess ? result : cudaStreamSynchronize(nullptr);
}
}
