#include "app/cli/commands.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/run/launch.h"
#include "engine/trainers/platform.h"

namespace espalier::cli {

int recipes(const Arguments& arguments) {
    Listing listing({"NAME", "DESCRIPTION"});
    for (const Recipe& recipe : builtinRecipes()) {
        listing.add({{"name", recipe.name}, {"trainer", recipe.trainer}, {"description", recipe.description}},
                    {recipe.name, recipe.description});
    }
    listing.print(arguments.json);
    return exitDone;
}

int settings(const Arguments& arguments) {
    constexpr std::array<const char*, 3> changes = {"anytime", "fork or resume", "new run"};
    const Description description =
        describeStart(builtinPlatform(), loadRecipe(arguments.target), {.changes = arguments.changes()});
    if (!description.failure.empty()) {
        throw Error(Fault::Work, description.failure);
    }
    const Schema& schema = description.type.schema;
    const Settings values = schema.resolve(description.base.with(description.changes));
    const Json json = jsonOf(values);
    Listing listing({"KEY", "VALUE", "CHANGES", "MEANING"});
    for (const Setting& setting : schema.settings()) {
        const char* change = changes.at(static_cast<std::size_t>(setting.change));
        listing.add({{"key", setting.key},
                     {"value", json.at(setting.key)},
                     {"accepts", setting.expectation()},
                     {"changes", change},
                     {"help", setting.help}},
                    {setting.key, valueText(values.value(setting.key)), change, setting.help});
    }
    listing.print(arguments.json);
    return exitDone;
}

int devices(const Arguments& arguments) {
    const Devices& machine = *builtinPlatform().devices;
    Listing listing({"NAME", "MODEL", "FREE MEMORY", "SLOTS"});
    for (const DeviceInfo& device : machine.list()) {
        listing.add({{"name", device.name},
                     {"model", device.model},
                     {"free_bytes", device.freeBytes},
                     {"total_bytes", device.totalBytes},
                     {"slots", device.slots}},
                    {device.name, device.model,
                     say("%1 of %2", byteSize(device.freeBytes), byteSize(device.totalBytes)),
                     std::to_string(device.slots)});
    }
    listing.print(arguments.json);
    tell(arguments.json ? "" : machine.whyNoGpu());
    return exitDone;
}

} // namespace espalier::cli
