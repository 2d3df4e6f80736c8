#include "app/cli/commands.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/history/runs/references.h"
#include "engine/run/queue/order.h"

namespace espalier::cli {

int showQueue(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    Listing listing({"POSITION", "NAME", "STATE", "DEVICE"});
    for (const auto& [run, position] : run::listQueue(workspace)) {
        const std::string state(history::stateName(run.state));
        listing.add({{"name", run.name},
                     {"state", state},
                     {"device", run.head.device},
                     {"position", position ? Json(*position) : Json()}},
                    {position ? std::to_string(*position) : "", run.name, state, run.head.device});
    }
    listing.print(arguments.json);
    return exitDone;
}

int moveInQueue(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const std::optional<std::int64_t> position = parseInteger(arguments.position);
    if (!position) {
        throwInvalid("A position must be a whole number, not '%1'.", arguments.position);
    }
    run::moveInQueue(run.head.id, run.name, *position);
    if (const std::optional<std::int64_t> now = run::positionOf(run)) {
        printError(i18n("'%1' waits at position %2 in the queue.", run.name, *now));
    }
    return exitDone;
}

int runNow(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    printError(run::runNow(run.head.id, run.name, [] { return false; }));
    return exitDone;
}

} // namespace espalier::cli
