#include "engine/trainers/replay_room.h"

namespace espalier::trainers {
namespace {

void requireRoom(const Settings& settings, const run::DeviceInfo& device, double bytes) {
    if (bytes > static_cast<double>(device.totalBytes)) {
        const double fitting = static_cast<double>(settings.integer("replay.capacity")) *
                               static_cast<double>(device.freeBytes) / bytes;
        throwInvalidField(
            "replay.capacity",
            "A replay memory of %1 transitions takes %2, and %3 has %4. Lower replay.capacity to %5 or less.",
            settings.integer("replay.capacity"), byteSize(static_cast<std::int64_t>(bytes)), device.name,
            byteSize(device.totalBytes), shortNumber(fitting / 2, 1));
    }
}

} // namespace

void addReplayMemory(run::TrainerType& type, double (*bytesFor)(const Settings&)) {
    type.checkOn = [bytesFor](const Settings& settings, const run::DeviceInfo& device) {
        requireRoom(settings, device, bytesFor(settings));
    };
    type.shrinkAdvice = [bytesFor, rest = type.memoryNeeded](const Settings& settings) {
        return bytesFor(settings) > rest(settings)
                   ? i18n("Most of it is for the replay memory: lower replay.capacity, or stop other runs.")
                   : "";
    };
    type.memoryNeeded = [bytesFor, rest = type.memoryNeeded](const Settings& settings) {
        return rest(settings) + bytesFor(settings);
    };
}

} // namespace espalier::trainers
