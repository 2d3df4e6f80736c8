#include "app/cli/commands.h"
#include "app/cli/commands/reproduce.h"
#include "app/cli/listing.h"
#include "engine/core/text.h"
#include "engine/formats/export.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/remote.h"
#include "engine/run/reproduce/evaluation.h"
#include "engine/script/checkpoint_server.h"
#include "engine/service/registry.h"

#include <iostream>

namespace espalier::cli {
namespace {

void list(Listing& listing, history::Catalog& catalog, const history::PrunePlan::Entry& entry) {
    constexpr std::array<const char*, 4> statuses = {"stored", "damaged", "pruned", "non-finite"};
    const history::Checkpoint& checkpoint = entry.checkpoint;
    const std::string status = statuses.at(static_cast<std::size_t>(checkpoint.status));
    const history::Footprint footprint = history::footprintOf(catalog, checkpoint.id);
    const std::string away = run::machineOf(history::awayAt(catalog, checkpoint.id));
    std::vector<std::string> reasons;
    for (const history::KeptFor reason : entry.keptFor) {
        reasons.emplace_back(history::reasonName(reason));
    }
    listing.add({{"id", checkpoint.id},
                 {"step", checkpoint.step()},
                 {"digest", checkpoint.digest.hex()},
                 {"bytes", footprint.stored},
                 {"score", entry.score ? Json(*entry.score) : Json()},
                 {"kept_for", reasons},
                 {"updates", checkpoint.progress.updates},
                 {"own_bytes", footprint.own},
                 {"state_bytes", checkpoint.bytes},
                 {"status", status},
                 {"only_on", textOrNull(away)}},
                {checkpoint.id.substr(0, 8), groupedNumber(checkpoint.step()),
                 entry.score ? shortNumber(*entry.score, 4) : "",
                 checkpoint.hasData() && away.empty() ? byteSize(footprint.stored) : away,
                 checkpoint.digest.hex().substr(0, 12),
                 checkpoint.stored() ? joined(reasons) : "(" + status + ")"});
}

} // namespace

int checkpoints(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    Listing listing({"ID", "STEP", "SCORE", "SIZE", "DIGEST", "KEPT FOR"});
    workspace.catalog().read([&] {
        const history::PrunePlan plan =
            history::planPruning(workspace, history::readRun(workspace, run.id),
                                 arguments.all ? history::Records::All : history::Records::WithData);
        for (const history::PrunePlan::Entry& entry : plan.entries) {
            if (arguments.all || entry.checkpoint.stored()) {
                list(listing, workspace.catalog(), entry);
            }
        }
        printError(plan.warning);
    });
    listing.print(arguments.json);
    return exitDone;
}

int eval(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const Target target(workspace, arguments);
    const history::Reference& reference = target.reference;
    const auto [checkpoint, notice, lease] = history::requireValid(workspace, reference);
    printError(notice);
    const run::LaunchOptions options{
        .changes = arguments.episodes.empty() ? Settings() : Settings{{"eval.episodes", arguments.episodes}},
        .agrees = [&](const std::string& question) { return arguments.agrees(question); }};
    std::string doubt;
    Listing listing({"METRIC", "STEP", "MEAN", "STD", "MIN", "MAX", "EPISODES"});
    for (const auto& [key, spread] : run::evaluateCheckpoint(workspace, service::builtinRegistry(),
                                                             reference.run, checkpoint, options, &doubt)) {
        listing.add({{"key", key},
                     {"step", checkpoint.step()},
                     {"mean", spread.mean},
                     {"std", spread.deviation},
                     {"min", spread.min},
                     {"max", spread.max},
                     {"count", spread.count}},
                    {key, groupedNumber(checkpoint.step()), shortNumber(spread.mean, 5),
                     shortNumber(spread.deviation, 4), shortNumber(spread.min, 5), shortNumber(spread.max, 5),
                     groupedNumber(spread.count)});
    }
    printError(doubt);
    listing.print(arguments.json);
    return exitDone;
}

int exportFile(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const Target target(workspace, arguments);
    printError(formats::exportTo(workspace, service::builtinRegistry(),
                                 {target.reference, arguments.format, arguments.out, arguments.force}));
    printError(i18n("Wrote %1.", arguments.out));
    return exitDone;
}

int serve(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const Target target(workspace, arguments);
    script::serveCheckpoint(workspace, target.reference, std::cin, [](std::string_view bytes) {
        printData(bytes);
        flushOutput();
    });
    return exitDone;
}

} // namespace espalier::cli
