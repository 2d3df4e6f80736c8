#include "engine/run/loop/learner.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/run/api/shards.h"

#include <algorithm>

namespace espalier::run {
namespace {

std::string advice(const std::string& specific) {
    return specific.empty() ? i18n("Make the network or the batch smaller, or stop other runs.") : specific;
}

} // namespace

Learner::Learner(const Registry& registry, const TrainerType& type, const Settings& settings,
                 const std::string& device, const std::string& path, bool keepsGradients) {
    const DeviceInfo chosen = chooseDevice(*registry.devices, device, false);
    const std::int64_t available = chosen.freeBytes;
    const double needed = memoryOnEach(type, settings, device);
    if (needed > static_cast<double>(available)) {
        fail(Fault::Work, "Out of memory: these settings need about %1, and %2 has %3 free. %4",
             byteSize(static_cast<std::int64_t>(std::min(needed, 1e18))), device, byteSize(available),
             advice(type.shrinkAdvice(settings)));
    }
    // Entering a GPU would take memory there that the script needs.
    if (type.capabilities.inProcess) {
        requireUsable(chosen);
        presence = registry.devices->enter(device, static_cast<int>(threadsInOperation(settings)));
    }
    state.add("clock/step", progress.step);
    state.add("clock/updates", progress.updates);
    state.gradients = keepsGradients ? &gradients : nullptr;
    const std::vector<std::string> all =
        type.capabilities.inProcess ? splitDevice(device) : std::vector{device};
    trainer = type.make({settings, all.front(), path, state, stopwatch, {all.begin() + 1, all.end()}});
}

Observer Learner::restore(history::CheckpointReader& checkpoint) {
    state.restore(checkpoint);
    const auto [observer, openWindow] = Observer::decode(checkpoint.manifest().observer);
    trainer->setWindowSums(openWindow);
    progress.seconds = checkpoint.checkpoint().progress.seconds;
    return observer;
}

void Learner::capture(Observer observer, store::Snapshot& into) {
    state.capture(into);
    observer.notes = trainer->notes();
    into.observer = observer.encode(trainer->windowSums());
}

std::string explainFailure(const std::string& shrinkAdvice) {
    try {
        throw;
    } catch (const Error& error) {
        return error.fault() == Fault::DiskFull ? i18n("%1 Free some space, then try again.", error.what())
                                                : error.what();
    } catch (const std::bad_alloc&) {
        return i18n("Out of memory. %1", advice(shrinkAdvice));
    } catch (const std::exception& error) {
        // LibTorch appends a stack trace, and has no one type for running out of memory.
        const std::string_view what = error.what();
        const std::string cause(what.substr(0, what.find('\n')));
        const bool memory =
            std::ranges::any_of(std::array{"out of memory", "allocate memory", "STATUS_ALLOC_FAILED"},
                                [&](const char* sign) { return cause.find(sign) != std::string::npos; });
        return memory ? i18n("Out of memory. %1 (%2)", advice(shrinkAdvice), cause) : cause;
    } catch (...) {
        return i18n("An unknown kind of exception was thrown.");
    }
}

} // namespace espalier::run
