#include "app/cli/commands.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/executors/ssh/submission.h"
#include "engine/run/plan/launch.h"
#include "engine/run/plan/remote.h"
#include "engine/service/registry.h"

namespace espalier::cli {

namespace {

void printMissingGpus(const run::Devices& machine) {
    printError(machine.whyNoGpu());
    for (const run::DeviceInfo& device : machine.list()) {
        if (!device.unusable.empty()) {
            printError(i18n("Only scripts can use %1. %2", device.name, device.unusable));
        }
    }
}

int testDevice(const Arguments& arguments) {
    const run::Registry& registry = service::builtinRegistry();
    const run::DeviceInfo device =
        run::chooseDevice(*registry.devices, arguments.device.empty() ? "auto" : arguments.device, false);
    run::requireUsable(device);
    if (arguments.device.empty()) {
        printMissingGpus(*registry.devices);
    }
    printError(i18n("Testing %1 (%2).", device.name, device.model));
    Json findings = Json::array();
    bool passed = true;
    service::checkDevice(device, [&](const trainers::Finding& finding) {
        passed &= finding.passed;
        Json& entry = findings.emplace_back(Json{{"device", device.name},
                                                 {"test", finding.test},
                                                 {"passed", finding.passed},
                                                 {"detail", finding.detail}});
        if (!finding.speeds.empty()) {
            entry.update({{"environments", finding.environments},
                          {"steps_per_second", finding.speeds.front().second},
                          {"reference_steps_per_second", finding.speeds.back().second}});
            for (const auto& [path, speed] : finding.speeds) {
                entry["paths"][path] = speed;
            }
        }
        if (!arguments.json) {
            // Print each result at once, in case the next test takes the process down.
            print(finding.test + ": " +
                  (!finding.passed          ? i18n("FAILED. %1", finding.detail)
                   : finding.detail.empty() ? i18n("passed")
                                            : finding.detail) +
                  "\n");
            flushOutput();
        }
    });
    if (arguments.json) {
        printJson(findings);
    }
    return passed ? exitDone : exitFailed;
}

} // namespace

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
    const run::ProbeResult description =
        run::probeStart(service::builtinRegistry(), loadRecipe(arguments.target),
                        {.changes = arguments.changes(), .workspace = arguments.opener()});
    if (!description.failure.empty()) {
        throw Error(Fault::Work, description.failure);
    }
    const Schema& schema = description.type.schema;
    const Settings values = schema.resolve(description.base.with(description.changes));
    const Json json = jsonOf(values);
    Listing listing({"KEY", "VALUE", "CHANGES", "MEANING"});
    for (const Setting& setting : schema.settings()) {
        const char* change = changes.at(static_cast<std::size_t>(setting.change));
        const Value& value = values.value(setting.key);
        listing.add({{"key", setting.key},
                     {"value", json.at(setting.key)},
                     {"accepts", setting.expectation()},
                     {"changes", change},
                     {"help", setting.help}},
                    {setting.key, setting.fallbackName.empty() ? valueText(value) : setting.display(value),
                     change, setting.help});
    }
    listing.print(arguments.json);
    printError(description.preview);
    printError(joined(description.notices, "\n"));
    printError(description.objection ? description.objection->what() : "");
    return exitDone;
}

int devices(const Arguments& arguments) {
    if (arguments.check) {
        return testDevice(arguments);
    }
    const bool remote = run::isOverSsh(arguments.device);
    if (!remote && !arguments.device.empty()) {
        throwInvalid("--device needs --check, unless it is the ssh:// address of a machine to list.");
    }
    Listing listing({"NAME", "MODEL", "FREE MEMORY", "SLOTS", "LOAD"});
    for (const run::DeviceInfo& device : remote ? ssh::devicesOf(ssh::Address::parse(arguments.place()))
                                                : service::builtinRegistry().devices->list()) {
        listing.add({{"name", device.name},
                     {"model", device.model},
                     {"free_bytes", device.freeBytes},
                     {"total_bytes", device.totalBytes},
                     {"slots", device.slots},
                     {"utilization", device.utilization ? Json(*device.utilization) : Json()},
                     {"temperature", device.temperature ? Json(*device.temperature) : Json()},
                     {"unusable", device.unusable.empty() ? Json() : Json(device.unusable)}},
                    {device.name, device.model,
                     i18n("%1 of %2", byteSize(device.freeBytes), byteSize(device.totalBytes)),
                     std::to_string(device.slots), joined(device.load())});
    }
    listing.print(arguments.json);
    if (!arguments.json && !remote) {
        printMissingGpus(*service::builtinRegistry().devices);
    }
    return exitDone;
}

} // namespace espalier::cli
