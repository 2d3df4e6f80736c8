#include "engine/devices/machine.h"

#include "engine/devices/cuda_module.h"
#include "engine/devices/host.h"

#include <ATen/Parallel.h>
#include <ATen/Version.h>
#include <ATen/ops/ones.h>
#include <c10/core/AutogradState.h>
#include <torch/version.h>

#include <cstdlib>
#include <mutex>

namespace espalier {
namespace {

/// MKL has been reported to lose precision when two threads make their first call at once.
void warmUpMathLibrary() {
    for (const at::ScalarType type : {at::kFloat, at::kDouble}) {
        const at::Tensor matrix = at::ones({32, 32}, type);
        static_cast<void>(matrix.mm(matrix).sqrt().log().tanh().exp());
    }
}

class MachineDevices final : public Devices {
public:
    [[nodiscard]] std::vector<DeviceInfo> list() const override {
        std::vector<DeviceInfo> devices =
            cuda().module != nullptr ? cuda().module->gpus() : std::vector<DeviceInfo>();
        devices.insert(devices.begin(), hostDevice());
        return devices;
    }

    [[nodiscard]] std::string whyNoGpu() const override { return cuda().whyNot; }

    [[nodiscard]] Settings fingerprint(const DeviceInfo& device) const override {
        // The host's instructions count on a GPU too: fresh weights and random numbers are made there.
        Settings fingerprint{{"libtorch", std::string(TORCH_VERSION)},
                             {"instructions", at::get_cpu_capability() + " " + cpuVendor()}};
        if (!device.isCpu()) {
            fingerprint["gpu"] = device.model;
        }
        return fingerprint;
    }

    void enter(const std::string& device, int threads) const override {
        const CudaModule* module = cuda().module;
        {
            static std::mutex mutex;
            const std::scoped_lock lock(mutex);
            // A thread adopts the process-wide count on first use. Asking for it settles that now,
            // and the count set next then belongs to this thread alone.
            at::get_num_threads();
            at::set_num_threads(threads);
            static std::once_flag warm;
            std::call_once(warm, warmUpMathLibrary);
        }
        // Otherwise all runs on a GPU would share one thread for their backward passes.
        c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
        if (const at::Device chosen(device); chosen.is_cuda() && module != nullptr) {
            module->enter(chosen.index());
        }
    }
};

} // namespace

std::shared_ptr<const Devices> machineDevices() {
    // cuBLAS repeats its results across streams only with a fixed workspace. Set before threads start.
    setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8", 0);
    return std::make_shared<MachineDevices>();
}

} // namespace espalier
