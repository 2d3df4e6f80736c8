#include "engine/history/repair/check.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/reclaim.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"

#include <algorithm>

namespace espalier::history {
namespace {

/// Checks the rules that hold between tables, which SQLite's own check cannot know.
void checkRecords(Workspace& workspace) {
    Catalog& catalog = workspace.catalog();
    const std::initializer_list<std::pair<const char*, std::string>> rules = {
        {"SELECT 1 FROM runs WHERE head NOT IN (SELECT id FROM segments)",
         i18n("a run has lost its segment")},
        {"SELECT 1 FROM checkpoints WHERE status IN (0, 1) AND run NOT IN (SELECT id FROM runs)",
         i18n("a checkpoint has no run")},
        {"SELECT 1 FROM packs WHERE live != (SELECT coalesce(sum(length), 0) FROM chunks WHERE pack = n)",
         i18n("a pack's size in use is wrong")},
    };
    for (const auto& [broken, cause] : rules) {
        if (catalog.integer(broken) != 0) {
            catalog.reportDamage(cause);
        }
    }
    for (const Run& run : listRuns(workspace)) {
        const std::vector<Checkpoint> onLine =
            checkpointsOn(catalog, lineageOf(catalog, run), Records::WithData);
        if (std::ranges::count(onLine, run.id, &Checkpoint::run) !=
            std::ssize(checkpointsOf(catalog, run.id, Records::WithData))) {
            catalog.reportDamage(i18n("'%1' owns a checkpoint that is not on its line", run.name));
        }
    }
}

} // namespace

CheckReport checkWorkspace(Workspace& workspace) {
    Catalog& catalog = workspace.catalog();
    catalog.read([&] {
        catalog.requireIntegrity();
        checkRecords(workspace);
    });

    CheckReport report{.strays = strayPacks(workspace)};
    std::set<Hash> valid;
    for (const Checkpoint& checkpoint : allCheckpoints(catalog)) {
        if (!awayAt(catalog, checkpoint.id).empty()) {
            continue;
        }
        try {
            CheckpointReader(workspace, checkpoint.id).verify(valid);
        } catch (const Error& error) {
            // A Fault::Request means that another process has pruned the checkpoint since the listing.
            if (error.fault() == Fault::Request) {
                continue;
            }
            report.damaged.push_back(
                {findRun(workspace, checkpoint.run).value_or(Run()).name, checkpoint, error.what()});
        }
        ++report.checked;
    }
    return report;
}

} // namespace espalier::history
