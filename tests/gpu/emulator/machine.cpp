#include "tests/gpu/emulator/machine.h"

#include <sys/mman.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

namespace espalier::emulator {
namespace {

std::string variable(const char* name, const char* fallback = "") {
    const char* value = std::getenv(name);
    return value != nullptr ? value : fallback;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

[[noreturn]] void refuse(const std::string& message) {
    std::fprintf(stderr, "The GPU emulator: %s\n", message.c_str());
    _exit(2);
}

double numberIn(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != 0 || std::isnan(number) || number < 0 || number > 1e12) {
        refuse("'" + text + "' in one of its variables is not a number.");
    }
    return number;
}

void install(Gpu& gpu, const std::string& description) {
    const std::vector<std::string> fields = split(description, '/');
    if (fields.size() != 3 && fields.size() != 4) {
        refuse("ESPALIER_FAKE_GPUS has '" + description + "', where NAME/CAPABILITY/MIB is expected.");
    }
    gpu.name = fields[0];
    gpu.capability = static_cast<int>(std::lround(10 * numberIn(fields[1])));
    gpu.totalBytes = static_cast<std::size_t>(numberIn(fields[2])) << 20;
    gpu.usedBytes = fields.size() == 4 ? static_cast<std::size_t>(numberIn(fields[3])) << 20 : 0;
    gpu.protectionKey = pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

void plant(Faults& faults, const std::string& fault) {
    const std::string name = fault.substr(0, fault.find('='));
    const std::string value = fault.substr(std::min(name.size() + 1, fault.size()));
    if (name == "lost-after") {
        faults.lostAfter = static_cast<std::int64_t>(numberIn(value));
    } else if (name == "cannot-capture") {
        faults.cannotCapture = true;
    } else if (name == "drop-waits") {
        faults.dropsWaits = true;
    } else if (name == "skip-kernel") {
        faults.skippedKernel = value;
    } else if (name == "skip-barrier") {
        faults.skippedBarrier = value;
    } else {
        refuse("ESPALIER_FAKE_FAULTS has '" + fault + "', which is no fault that it knows.");
    }
}

/// While it lives, the calling thread is the GPU: it may touch device memory, and keeps subnormal numbers.
class AsDevice {
public:
    explicit AsDevice(const Gpu& gpu) : key_(gpu.protectionKey), rights_(key_ < 0 ? 0 : pkey_get(key_)) {
        constexpr unsigned defaultArithmetic = 0x1F80;
        _mm_setcsr(defaultArithmetic);
        if (key_ >= 0) {
            pkey_set(key_, 0);
        }
    }
    AsDevice(AsDevice&&) = delete;

    ~AsDevice() {
        _mm_setcsr(arithmetic_);
        if (key_ >= 0) {
            pkey_set(key_, rights_);
        }
    }

private:
    int key_;
    int rights_;
    unsigned arithmetic_ = _mm_getcsr();
};

/// Appends a line of JSON, so that a program and the scripts that it starts can share the file.
[[gnu::destructor]] void report() {
    const std::string file = variable("ESPALIER_FAKE_REPORT");
    if (file.empty() || machine().counts.peakBytes == 0) {
        return;
    }
    const Counts& counts = machine().counts;
    std::ofstream(file, std::ios::app)
        << R"({"program": ")" << program_invocation_short_name << R"(", "launches": )" << counts.launches
        << R"(, "graph_nodes": )" << counts.graphNodes << R"(, "replays": )" << counts.replays
        << R"(, "read_backs": )" << counts.readBacks << R"(, "cohorts": )" << counts.cohorts
        << R"(, "largest_cohort": )" << counts.largestCohort << R"(, "tf32_products": )"
        << counts.tf32Products << R"(, "violations": )" << counts.violations << R"(, "peak_bytes": )"
        << counts.peakBytes << "}\n";
}

} // namespace

int Gpu::sharedBytes() const {
    const bool dataCentre = capability == 90 || capability / 10 == 10;
    const int kibibytes = capability < 70    ? 48
                          : capability == 70 ? 96
                          : capability == 75 ? 64
                          : capability == 80 ? 163
                          : dataCentre       ? 227
                                             : 99;
    return kibibytes << 10;
}

cudaUUID_t Gpu::uuid() const {
    cudaUUID_t id;
    std::memset(id.bytes, 0xA0 + number, sizeof id.bytes);
    return id;
}

Machine::Machine() : pace(std::lround(numberIn(variable("ESPALIER_FAKE_PACE", "0")))) {
    for (const std::string& gpu :
         split(variable("ESPALIER_FAKE_GPUS", "NVIDIA H100 80GB HBM3/9.0/81559"), ';')) {
        install(installed.emplace_back(), gpu);
        installed.back().number = static_cast<int>(installed.size()) - 1;
    }
    // As in CUDA, the list ends at the first entry that names no GPU.
    for (const std::string& entry : split(variable("CUDA_VISIBLE_DEVICES", "0,1,2,3,4,5,6,7"), ',')) {
        const auto found =
            std::ranges::find(installed, entry, [](const Gpu& gpu) { return std::to_string(gpu.number); });
        if (found == installed.end()) {
            break;
        }
        found->defaultStream.device = static_cast<int>(gpus.size());
        streams.push_back(&found->defaultStream);
        gpus.push_back(&*found);
    }
    const long version = std::lround(10 * numberIn(variable("ESPALIER_FAKE_DRIVER", "13.0")));
    driverVersion = static_cast<int>(version / 10 * 1000 + version % 10 * 10);
    for (const std::string& fault : split(variable("ESPALIER_FAKE_FAULTS"), ',')) {
        plant(faults, fault);
    }
}

Gpu& Machine::current() {
    return *gpus.at(caller().device);
}

CUstream_st& Machine::stream(cudaStream_t handle) {
    return handle == nullptr || handle == cudaStreamLegacy || handle == cudaStreamPerThread
               ? current().defaultStream
               : *handle;
}

const Allocation* Machine::allocationOf(const void* address) const {
    const auto* byte = static_cast<const char*>(address);
    const auto after = allocations.upper_bound(byte);
    if (after == allocations.begin()) {
        return nullptr;
    }
    const auto& [first, allocation] = *std::prev(after);
    return byte < first + allocation.size ? &allocation : nullptr;
}

cudaError_t Machine::submit(cudaStream_t handle, Work work) {
    CUstream_st& on = stream(handle);
    if (on.device != caller().device) {
        return violation(cudaErrorInvalidResourceHandle, "work for a stream of another device");
    }
    caller().lastStream = &on;
    if (on.capture) {
        on.capture->nodes.push_back(!work ? [] {} : std::move(work));
        return cudaSuccess;
    }
    if (++counts.launches == faults.lostAfter) {
        faults.lost = true;
    }
    enqueue(on, std::move(work));
    return cudaSuccess;
}

void Machine::enqueue(CUstream_st& on, Work work) {
    if (!work) {
        return;
    }
    if (on.capture) {
        // It takes the place of the last of the idle kernels that it computes.
        on.capture->nodes.back() = [first = std::move(on.capture->nodes.back()), then = std::move(work)] {
            first();
            then();
        };
    } else {
        on.queue.push_back(std::move(work));
        ++on.queued;
    }
}

void Machine::drain(CUstream_st& on, std::int64_t count) {
    const AsDevice device(*gpus.at(on.device));
    for (; on.done < count; ++on.done) {
        const Work work = std::move(on.queue.front());
        on.queue.pop_front();
        work();
    }
}

void Machine::reach(int device, const Work& work) {
    const AsDevice reached(*gpus.at(device));
    work();
}

void Machine::drainDevice(int device) {
    // The newest stream goes first, which is the order least kind to a missing wait.
    for (std::size_t i = streams.size(); i-- > 0;) {
        if (streams[i]->device == device) {
            drain(*streams[i], streams[i]->queued);
        }
    }
}

cudaError_t Machine::outsideCapture(const std::string& call) {
    if (caller().capturing == nullptr || caller().captureMode == cudaStreamCaptureModeRelaxed) {
        return cudaSuccess;
    }
    caller().capturing->capture->broken = true;
    return violation(cudaErrorStreamCaptureUnsupported, call + " during a capture");
}

cudaError_t Machine::violation(cudaError_t error, const std::string& what) {
    std::fprintf(stderr, "The GPU emulator: CUDA does not allow %s.\n", what.c_str());
    ++counts.violations;
    return failed(error);
}

Machine& machine() {
    // Never destroyed, because libraries call CUDA while the process exits.
    static auto* const only = new Machine;
    return *only;
}

Caller& caller() {
    thread_local Caller own;
    return own;
}

cudaError_t launchIdle(cudaStream_t stream) {
    return withContext([&](Machine& all) {
        ++caller().idleKernels;
        return all.current().capability < 75 ? failed(cudaErrorNoKernelImageForDevice)
                                             : all.submit(stream, {});
    });
}

} // namespace espalier::emulator

extern "C" const espalier::emulator::Controls* espalierEmulator() {
    using namespace espalier::emulator;
    static const Controls controls{machine().faults,
                                   [] {
                                       const std::scoped_lock lock(machine().mutex);
                                       return machine().counts;
                                   },
                                   !machine().gpus.empty() && machine().gpus.front()->protectionKey >= 0};
    return &controls;
}
