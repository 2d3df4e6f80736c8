#include "engine/devices/machine.h"

#include "engine/devices/capture_gate.h"
#include "engine/devices/cuda_module.h"
#include "engine/devices/host.h"
#include "engine/devices/nvml.h"
#include "engine/devices/profiler.h"
#include "engine/process/installed_torch.h"
#include "engine/run/api/costs.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/Version.h>
#include <ATen/ops/ones.h>
#include <c10/core/AutogradState.h>
#include <gnu/libc-version.h>
#include <torch/version.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace espalier::devices {
namespace {

/// Returns the GPU's model, and whatever else decides the exact results on it.
Settings gpuFingerprint(const run::DeviceInfo& device) {
    // cuBLAS chooses kernels by its workspace's size. LibTorch's default size depends on the capability.
    const char* workspace = std::getenv("CUBLAS_WORKSPACE_CONFIG");
    Settings parts{{"gpu", device.model},
                   {"cublas_workspace", std::string(workspace != nullptr      ? workspace
                                                    : device.capability == 90 ? ":4096:8"
                                                                              : "default")}};
    if (cuda().module != nullptr) {
        parts["cuda"] = cudaVersionText(cuda().module->toolkitVersion());
    }
    for (const char* name : {"NVIDIA_TF32_OVERRIDE", "TORCH_ALLOW_TF32_CUBLAS_OVERRIDE"}) {
        if (const char* value = std::getenv(name)) {
            parts[name] = std::string(value);
        }
    }
    return parts;
}

/// PyTorch's variants are compiled separately, and may compute other bits. PyPI's variant goes without a
/// label.
const std::string& torchVersion() {
    static const std::string version = [] {
        const auto installed = process::installedTorch();
        const bool usual = !installed || installed->variant.empty() || installed->variant == "cu130";
        return usual ? std::string(TORCH_VERSION) : TORCH_VERSION "+" + installed->variant;
    }();
    return version;
}

/// MKL has been reported to lose precision when two threads make their first call at once.
void warmUpMathLibrary() {
    for (const at::ScalarType type : {at::kFloat, at::kDouble}) {
        const at::Tensor matrix = at::ones({32, 32}, type);
        static_cast<void>(matrix.mm(matrix).sqrt().log().tanh().exp());
    }
}

class MachineDevices final : public run::Devices {
public:
    [[nodiscard]] std::vector<run::DeviceInfo> list() const override {
        std::vector devices{hostDevice()};
        for (int index = 0; index < std::ssize(cuda().gpus); ++index) {
            static const Nvml nvml;
            const Gpu& gpu = cuda().gpus[index];
            nvml.measure(gpu.uuid,
                         devices.emplace_back(run::DeviceInfo{.name = "cuda:" + std::to_string(index),
                                                              .model = gpu.model,
                                                              .freeBytes = gpu.totalBytes,
                                                              .totalBytes = gpu.totalBytes,
                                                              .slots = run::costs::slotsOfGpu,
                                                              .capability = gpu.capability,
                                                              .sharedBytes = gpu.sharedBytes,
                                                              .unusable = cuda().objectionTo(gpu),
                                                              .id = gpu.uuid}));
        }
        return devices;
    }

    [[nodiscard]] std::string whyNoGpu() const override { return cuda().gpus.empty() ? cuda().whyNot : ""; }

    [[nodiscard]] Settings fingerprint(const run::DeviceInfo& device) const override {
        // The CPU's instruction set matters on a GPU too, because fresh weights are made on the CPU.
        const Settings fingerprint{{"libtorch", torchVersion()},
                                   {"libc", std::string(gnu_get_libc_version())},
                                   {"instructions", at::get_cpu_capability() + " " + cpuVendor()}};
        return device.isCpu() ? fingerprint : fingerprint.with(gpuFingerprint(device));
    }

    [[nodiscard]] std::shared_ptr<void> enter(const std::string& device, int threads) const override {
        cuda();
        prepareThread(threads);
        if (device == "cpu") {
            return {};
        }
        // The first GPU is entered last, so it becomes the current one. The gate is left last.
        std::shared_ptr<void> stay = CaptureGate::instance().enter();
        std::vector<std::string> names = run::splitDevice(device);
        std::ranges::reverse(names);
        for (const std::string& name : names) {
            const at::Device gpu(name);
            stay = std::make_shared<std::array<std::shared_ptr<void>, 2>>(
                std::array{stay, acceleratorOf(gpu)->enter(gpu.index())});
        }
        return stay;
    }

    [[nodiscard]] std::string lostTo(const std::string& device) const override {
        const Accelerator* accelerator = acceleratorOf(at::Device(run::splitDevice(device).front()));
        if (accelerator == nullptr) {
            return {};
        }
        const std::shared_ptr<void> inside = CaptureGate::instance().enter();
        return accelerator->lostTo();
    }

    [[nodiscard]] std::unique_ptr<run::Profile> beginProfile(const std::string& device) const override {
        return startProfiler(device != "cpu");
    }
};

} // namespace

void prepareThread(int threads) {
    {
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        // A thread adopts the process-wide count on first use. Asking for it settles that now,
        // and the count set next then belongs to this thread alone.
        at::get_num_threads();
        at::set_num_threads(threads);
        static std::once_flag warm;
        std::call_once(warm, [] {
            // The switch is process-wide, so it is the same for every run, whatever trains beside it.
            at::globalContext().setDeterministicAlgorithms(true, false);
            at::globalContext().setDeterministicFillUninitializedMemory(false);
            at::globalContext().setAllowTF32CuDNN(false);
            at::globalContext().setAllowTF32CuBLAS(false);
            warmUpMathLibrary();
        });
    }
    // Otherwise all runs on a GPU would share one thread for their backward passes.
    c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
}

std::shared_ptr<const run::Devices> machineDevices() {
    // Without this, the profiler would print an error for each kind of device that the machine lacks.
    setenv("KINETO_LOG_LEVEL", "6", 0);
    return std::make_shared<MachineDevices>();
}

} // namespace espalier::devices
