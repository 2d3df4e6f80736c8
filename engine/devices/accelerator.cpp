#include "engine/devices/accelerator.h"

#include "engine/devices/cuda_module.h"

#include <array>

namespace espalier {
namespace {

std::array<const Accelerator*, c10::COMPILE_TIME_MAX_DEVICE_TYPES> registered{};

} // namespace

const Accelerator* acceleratorOf(c10::Device device) {
    return device.is_cuda() ? cuda().module : registered.at(static_cast<std::size_t>(device.type()));
}

void registerAccelerator(c10::DeviceType type, const Accelerator& accelerator) {
    registered.at(static_cast<std::size_t>(type)) = &accelerator;
}

void launch(c10::Device device, const Kernel& kernel) {
    if (device.is_cpu()) {
        std::visit([](const auto& body) { runOnHost(body); }, kernel);
    } else {
        acceleratorOf(device)->launch(kernel);
    }
}

} // namespace espalier
