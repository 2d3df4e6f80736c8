#include "app/cli/commands/reproduce.h"

#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/process/signals.h"
#include "engine/run/reproduce/closeup.h"
#include "engine/run/reproduce/doctor.h"
#include "engine/service/registry.h"

namespace espalier::cli {
namespace {

/// Callbacks that draw a progress bar, and let Ctrl-C cancel the reproduction.
run::ProgressCallbacks atTerminal(const Arguments& arguments, std::int64_t until) {
    using Clock = std::chrono::steady_clock;
    process::catchStopSignals();
    return {[&](const std::string& question) { return arguments.agrees(question); }, process::stopSignalled,
            [until, bar = std::make_shared<ProgressBar>(),
             drawn = Clock::time_point()](std::int64_t step) mutable {
                if (bar->visible() && Clock::now() - drawn > std::chrono::milliseconds(100)) {
                    drawn = Clock::now();
                    bar->draw({.progress = {step}}, until, "");
                }
            }};
}

} // namespace

Target::Target(history::Workspace& workspace, const Arguments& arguments) {
    const auto unsaved = history::unsavedStep(workspace, arguments.target);
    if (!unsaved) {
        reference = history::resolveReference(workspace, arguments.target);
        return;
    }
    const auto& [run, step] = *unsaved;
    const run::ReproductionPlan plan =
        run::planReproduction(workspace, service::builtinRegistry(), run, step);
    printError(i18n("'%1' has no checkpoint at step %2. %3", run.name, step, plan.estimate()));
    const auto& made =
        temporary_.emplace(workspace, service::builtinRegistry(), plan, atTerminal(arguments, plan.until));
    printError(made.notice());
    reference = {run, made.checkpoint().id};
}

int verify(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const run::Verification verdict =
        run::verifyRun(workspace, service::builtinRegistry(), run, atTerminal(arguments, run.progress.step));
    if (arguments.json) {
        printJson({{"identical", !verdict.differs},
                   {"confirmed", verdict.confirmed},
                   {"step", verdict.differs ? Json(verdict.differs->step()) : Json()},
                   {"parts", verdict.parts},
                   {"causes", verdict.causes},
                   {"left_out", verdict.leftOut}});
    } else {
        print(verdict.text() + "\n");
    }
    if (verdict.differs && service::builtinRegistry().capabilitiesOf(run.trainer).runsUserCode) {
        printError(i18n("The script has state that it does not track, or its results vary from run to run."));
    }
    return verdict.differs ? exitFailed : exitDone;
}

int doctor(const Arguments& arguments) {
    process::catchStopSignals();
    run::LaunchOptions options{
        .device = arguments.device, .changes = arguments.changes(), .cancelled = process::stopSignalled};
    if (!arguments.until.empty()) {
        options.until = stepIn("--steps", arguments.until);
    }
    const run::Diagnosis diagnosis =
        run::diagnose(service::builtinRegistry(), loadRecipe(arguments.target), options);
    if (arguments.json) {
        printJson({{"exact", diagnosis.exact()},
                   {"causes", diagnosis.causes},
                   {"resumed_at", diagnosis.resumedAt},
                   {"steps", diagnosis.steps}});
    } else {
        print(diagnosis.text() + "\n");
    }
    return diagnosis.exact() ? exitDone : exitFailed;
}

int closeup(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const std::int64_t from = stepIn("--from", arguments.from);
    const run::ReproductionPlan plan =
        run::planCloseup(workspace, service::builtinRegistry(), run, from,
                         arguments.until.empty() ? run.progress.step : stepIn("--until", arguments.until));
    printError(plan.estimate());
    const history::Run made = run::lookCloser(workspace, service::builtinRegistry(), plan, from,
                                              arguments.name, atTerminal(arguments, plan.until));
    printError(i18n("Each iteration is recorded in the run '%1'.", made.name));
    print(made.note.empty() ? "" : made.note + "\n");
    return exitDone;
}

} // namespace espalier::cli
