#include "engine/run/queue/turn.h"

#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/signals.h"
#include "engine/run/alerts/watchdog.h"
#include "engine/run/plan/opening.h"

namespace espalier::run {
namespace {

void endAtLastCheckpoint(history::Workspace& workspace, const history::Run& run, const std::string& note) {
    history::Catalog& catalog = workspace.catalog();
    workspace.writeEvenIfFull([&] {
        history::recordProgress(catalog, run.id,
                                history::newestValid(catalog, history::readRun(workspace, run.id))
                                    .value_or(history::Checkpoint())
                                    .progress,
                                0);
        history::endTraining(workspace, run, history::RunState::Interrupted, note);
    });
}

/// Ends the segment and opens the next in one transaction, so that no sweep or shell sees the run as stopped.
/// False if the run has been asked to stop meanwhile.
bool queueAgain(history::Workspace& workspace, Turn& turn) {
    history::Catalog& catalog = workspace.catalog();
    std::optional<history::Run> reopened;
    catalog.write(history::Catalog::Durable::Yes, [&] {
        const history::Run run = history::readRun(workspace, turn.run.id);
        if (run.stopRequested) {
            return;
        }
        Launch launch{.segment = run.head, .until = turn.until};
        launch.segment.id = newId();
        launch.segment.settings = run.settings;
        launch.segment.created = wallTime();
        if (const auto saved = history::newestValid(catalog, run); saved && saved->segment == run.head.id) {
            launch.segment.parent = saved->segment;
            launch.segment.start = saved->id;
            launch.segment.startStep = saved->step();
            launch.segment.inexact.clear();
        }
        launch.record = [&](history::Catalog& /*same*/, const SegmentId& next) {
            catalog.run("INSERT INTO provenance SELECT ?, record FROM provenance WHERE segment = ?", next,
                        run.head.id);
            catalog.run("INSERT INTO trusted SELECT ?, command FROM trusted WHERE segment = ?", next,
                        run.head.id);
        };
        history::endTraining(workspace, run, history::RunState::Stopped, {});
        launch.run = history::readRun(workspace, run.id);
        reopened = openLaunch(workspace, launch);
    });
    turn.run = reopened.value_or(turn.run);
    return reopened.has_value();
}

} // namespace

Outcome takeTurn(const history::Workspace& shared, const Registry& registry, Turn& turn, Control& control,
                 bool notifies) {
    Outcome outcome;
    try {
        history::Workspace workspace = shared.connect();
        try {
            if (!history::beginTraining(workspace, turn.run)) {
                return outcome;
            }
            if (!turn.failure.empty()) {
                outcome = {history::RunState::Failed, turn.failure};
            } else if (!control.stop) {
                history::Run run = history::readRun(workspace, turn.run.id);
                run.savesRequested = 0;
                outcome = train(workspace, registry, run, turn.until, control, turn.standby);
            }
            if (outcome.state == history::RunState::Queued) {
                if (!control.stop && queueAgain(workspace, turn)) {
                    return outcome;
                }
                outcome.state = history::RunState::Stopped;
            }
        } catch (...) {
            outcome = {history::RunState::Failed, explainFailure()};
        }
        // A shutdown's signal also reaches a script's helpers and an environment's process, which die of it.
        const bool killed = outcome.state == history::RunState::Failed && turn.failure.empty() &&
                            process::shutdownSignalled();
        if (outcome.state == history::RunState::Stopped || killed) {
            noteIfCutShort(workspace, turn.run.head.id);
        }
        if (killed) {
            endAtLastCheckpoint(workspace, turn.run, outcome.note);
        } else {
            history::endTraining(workspace, turn.run, outcome.state, outcome.note);
        }
        if (notifies) {
            reportEnd(workspace, turn.run.id);
        }
    } catch (...) {
        // The catalog cannot be written. The run reads as interrupted once this process is gone.
        outcome = {history::RunState::Failed,
                   outcome.state == history::RunState::Failed ? outcome.note : explainFailure()};
    }
    return outcome;
}

} // namespace espalier::run
