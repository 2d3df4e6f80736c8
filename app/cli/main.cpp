#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/formats/export.h"
#include "engine/process/command.h"
#include "engine/process/startup.h"
#include "engine/run/loop/loop.h"

#include <CLI/CLI.hpp>

namespace espalier::cli {
namespace {

using Handler = int (*)(const Arguments&);

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", std::string(version()));
        app_.add_option(
                "--workspace", arguments_.workspace,
                "The workspace's folder; else $ESPALIER_WORKSPACE, else espalier in the XDG data folder")
            ->type_name("DIR");
        app_.footer("RUN is a name or the start of an id. REF is RUN, RUN@last, RUN@best, RUN@STEP or a "
                    "checkpoint's id.\n"
                    "What follows -- in start, resume or fork is passed to the script.\n"
                    "Exit status: 0 done, 1 the work failed, 2 the request was wrong and nothing changed.");
        app_.require_subcommand(0, 1)->fallthrough();
        addReference();
        addTraining();
        addQueue();
        addSweeps();
        addHistory();
        addUpkeep();
        addNotify();
    }

    int run(int argc, char** argv) {
        // What follows "--" is the script's, unless it is there to protect a name that begins with a dash.
        const std::vector<std::string> words(argv, argv + argc);
        if (const auto dashes = std::ranges::find(words, "--");
            dashes != words.end() && namesTargetBefore({words.begin() + 1, dashes})) {
            arguments_.scriptArguments.assign(dashes + 1, words.end());
            argc = static_cast<int>(dashes - words.begin());
        }
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app_.exit(request);
        } catch (const CLI::ParseError& error) {
            const std::vector<std::string> extra = app_.remaining();
            if (app_.get_subcommands().empty() && !extra.empty() && !extra.front().starts_with('-')) {
                throwInvalid("There is no command '%1'.%2 See --help.", extra.front(),
                             suggestion(extra.front(), names_));
            }
            throwInvalid("%1. See --help.", error.what());
        }
        if (handler_ == nullptr) {
            printError(app_.help());
            return exitRefused;
        }
        return (nested_ != nullptr ? nested_ : handler_)(arguments_);
    }

private:
    static bool namesTargetBefore(const std::vector<std::string>& words) {
        // Of the options that can stand here, all but these take a value.
        const std::set<std::string> flags = {"--trust", "--json", "--detach", "--install"};
        std::vector<std::string> plain;
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (!words[i].starts_with("--")) {
                plain.push_back(words[i]);
            } else if (!flags.contains(words[i]) && words[i].find('=') == std::string::npos) {
                ++i;
            }
        }
        return plain.size() > 1 &&
               std::set<std::string>{"start", "resume", "fork", "settings"}.contains(plain.front());
    }

    CLI::App* withTrust(CLI::App* added) {
        added->add_flag("--trust", arguments_.trust, "Agree to run the script that came in a bundle");
        return added;
    }

    CLI::App* command(const std::string& name, Handler handler, const std::string& target,
                      const std::string& help) {
        CLI::App* added = app_.add_subcommand(name, help)->callback([this, handler] { handler_ = handler; });
        if (!target.empty()) {
            added->add_option(target, arguments_.target)->required()->type_name("");
        }
        names_.push_back(name);
        return added;
    }

    CLI::App* withJson(CLI::App* added) {
        added->add_flag("--json", arguments_.json, "Print JSON");
        return added;
    }

    CLI::App* withChanges(CLI::App* added) {
        added->add_option("--set", arguments_.assignments, "Change a setting; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        return added;
    }

    CLI::App* withInstall(CLI::App* added) {
        added->add_flag("--install", arguments_.install,
                        "Agree to install Espalier in the folder of an ssh:// address");
        return added;
    }

    CLI::App* withRanks(CLI::App* added) {
        added
            ->add_option("--nproc", arguments_.nproc,
                         "Run a script under torchrun, with this many ranks on each node")
            ->type_name("N");
        added->add_option("--nodes", arguments_.nodes, "Spread the ranks over this many nodes of a Slurm job")
            ->type_name("M");
        return added;
    }

    void addQueue() {
        CLI::App* listing = withJson(
            command("queue", showQueue, "", "List the runs that train or wait, or change their order"));
        listing->require_subcommand(0, 1);
        const auto add = [&](const char* name, Handler handler, const char* help) {
            CLI::App* added =
                listing->add_subcommand(name, help)->callback([this, handler] { nested_ = handler; });
            added->add_option("RUN", arguments_.target)->required()->type_name("");
            return added;
        };
        add("move", moveInQueue, "Give a waiting run another position, counted from 1")
            ->add_option("POSITION", arguments_.position)
            ->required()
            ->type_name("");
        add("now", runNow, "Have other runs saved and queued again, so that this one trains now");
    }

    CLI::App* placed(CLI::App* added) {
        added->add_option("--device", arguments_.device,
                          "auto, cpu, cuda:N, cuda:N,M, slurm or ssh://HOST/FOLDER");
        withRanks(withInstall(added));
        for (const auto& [option, key, value, help] : std::initializer_list<std::array<const char*, 4>>{
                 {"--shared", "slurm.shared", "DIR", "A folder that the nodes see under the same path"},
                 {"--partition", "slurm.partition", "NAME", "Else the cluster's default"},
                 {"--gpus", "slurm.gpus", "N", "With 0, the default, it trains on the CPU"},
                 {"--time", "slurm.time", "LIMIT", "Of one attempt, as minutes, H:MM:SS or D-H"},
                 {"--sbatch", "slurm.options", "WORDS",
                  "More options, as in --sbatch='--mem=8G --account=lab'"},
                 {"--program", "slurm.program", "PATH", "espalier-cli on the nodes, if it is elsewhere"}}) {
            added
                ->add_option_function<std::vector<std::string>>(
                    option,
                    [this, key = std::string(key)](const std::vector<std::string>& given) {
                        arguments_.slurm[key] = key == "slurm.options" ? joined(given, " ") : given.back();
                    },
                    help)
                ->allow_extra_args(false)
                ->type_name(value)
                ->group("With --device slurm");
        }
        added->add_flag("--detach", arguments_.trainInBackground, "Queue it in the background, and return");
        return withChanges(added);
    }

    CLI::App* training(CLI::App* added) {
        added
            ->add_option("--until", arguments_.until,
                         "Stop at the first iteration boundary at or after this step")
            ->type_name("STEP");
        return placed(added);
    }

    void addName(CLI::App* added) {
        added->add_option("--name", arguments_.name, "The new run's name")
            ->check([](const std::string& name) { return name.empty() ? "A run needs a name" : ""; });
    }

    void addProject(CLI::App* added, const std::string& help = "The project to put it in") {
        added
            ->add_option_function<std::string>(
                "--project",
                [this](const std::string& name) { arguments_.project = arguments_.edit.project = name; },
                help)
            ->type_name("NAME");
    }

    void addTable() {
        CLI::App* tabling =
            withJson(command("table", table, "", "Print a metric's statistics for each group of runs"));
        tabling->add_option("--metric", arguments_.key, "The metric")->required()->type_name("KEY");
        tabling->add_option("--filter", arguments_.filter, "Only the runs that match, as in 'sweep:search'")
            ->type_name("TERMS");
        tabling
            ->add_option(
                "--group-by", arguments_.groupBy,
                "Group by this setting; may be repeated. Else a group's runs differ only in their seed")
            ->type_name("SETTING")
            ->allow_extra_args(false);
        tabling->add_option("--at", arguments_.at, "Each run's last value, its best, or that at a step")
            ->type_name("last|best|STEP");
        tabling->add_option("--format", arguments_.format, "text, csv, markdown or latex");
        tabling->add_option("--statistic", arguments_.statistic,
                            "ci (the default), std, sem, median or iqm; csv and JSON have all");
    }

    void addNotify() {
        CLI::App* notifying = command(
            "notify", notify, "", "Show or set the command that is run when a run ends or raises an alert");
        CLI::Option* given =
            notifying->add_option("COMMAND", arguments_.target, "A shell command, in quotes")->type_name("");
        notifying->add_flag("--off", arguments_.off, "Run no command")->excludes(given);
        notifying->add_flag("--test", arguments_.check, "Run it once now");
    }

    void addReference() {
        withJson(command("recipes", recipes, "", "List the built-in recipes"));
        withChanges(withJson(command("settings", settings, "RECIPE",
                                     "List a recipe's or a script's settings and explain them")));
        CLI::App* listing = withInstall(withJson(command("devices", devices, "", "List the devices")));
        listing->add_flag("--check", arguments_.check, "Test a GPU, or else the CPU, and measure its speed");
        listing->add_option(
            "--device", arguments_.device,
            "The one to test: auto, cpu or cuda:N. Without --check, the ssh:// address to list");
    }

    void addTraining() {
        CLI::App* starting =
            training(command("start", start, "RECIPE",
                             "Train a new run from a built-in recipe, a TOML file or a Python script"));
        addName(starting);
        addProject(starting);
        starting->add_option("--seeds", arguments_.seeds, "Start a run for each of this many seeds")
            ->type_name("N");
        CLI::App* examining = withChanges(withJson(command(
            "doctor", doctor, "SCRIPT", "Test whether a script resumes exactly, and name what it loses")));
        examining->add_option("--steps", arguments_.until, "How far to train; else 20 iterations")
            ->type_name("N");
        withRanks(examining)->add_option("--device", arguments_.device, "auto, cpu or cuda:N");
        CLI::App* resuming =
            training(withTrust(command("resume", resume, "", "Continue a run from a checkpoint")));
        resuming->add_option("REF", arguments_.target)->type_name("");
        resuming
            ->add_flag("--interrupted", arguments_.interrupted,
                       "Instead, queue all that a crash or a shutdown has interrupted, in the background")
            ->excludes("REF", "--device", "--set", "--until", "--shared");
        command("work", work, "ID", "Be the background process")->group("");
        names_.pop_back();
        command("job", job, "FOLDER", "Be a Slurm job")->group("");
        names_.pop_back();
        command("agent", agent, "", "Be the other end of an SSH link")
            ->group("")
            ->add_option("FOLDER", arguments_.target);
        names_.pop_back();
        CLI::App* forking =
            training(withTrust(command("fork", fork, "REF", "Train a new run from a checkpoint")));
        addName(forking);
        addProject(forking, "The project to put it in; else its parent's");
        forking
            ->add_option_function<std::string>(
                "--load", [this](const std::string& pattern) { arguments_.load = pattern; },
                "Take only the weights whose names match, and start all else fresh at step 0")
            ->type_name("REGEX");
        forking->add_option("--vary", arguments_.vary, "Make a fork for each of these values")
            ->type_name("KEY=A,B,...")
            ->excludes("--load");
        forking->add_option("--seeds", arguments_.seeds, "Make a fork for each of this many seeds")
            ->type_name("N")
            ->excludes("--load");
        command("stop", stop, "RUN", "Save and stop a run, whichever process trains it")
            ->add_flag("--force", arguments_.force, "Give up a job that cannot be reached");
        command("save", save, "RUN", "Ask a training run for a checkpoint");
        command("set", set, "RUN",
                "Change a run's checkpoint, metric, evaluation or stop settings, even while it trains")
            ->add_option("CHANGE", arguments_.assignments, "KEY=VALUE")
            ->required()
            ->type_name("");
    }

    void addSweeps() {
        CLI::App* starting = placed(command(
            "sweep", sweep, "FILE", "Train a sweep from a TOML file; stop, resume and rm take its name"));
        addName(starting);
        addProject(starting);
        CLI::App* listing = withJson(command("sweeps", sweeps, "", "List the sweeps, or one's leaderboard"));
        CLI::Option* named = listing->add_option("NAME", arguments_.target)->type_name("");
        listing->add_flag("--importance", arguments_.importance, "Instead, how much each setting matters")
            ->needs(named);
        addName(withTrust(command("rerun", rerunLineage, "RUN",
                                  "Train a run's whole line, or a sweep's best, again as one run")));
    }

    void addEdit() {
        history::Edit& changes = arguments_.edit;
        CLI::App* editing = command("edit", edit, "RUN", "Rename, tag, annotate or archive a run");
        editing->add_option_function<std::string>(
            "--name", [&](const std::string& name) { changes.name = name; }, "Its new name");
        addProject(editing, "Move it, or all runs of a sweep, to this project; '' is none");
        editing->add_option("--tag", changes.addTags, "Add a tag; may be repeated")->allow_extra_args(false);
        editing->add_option("--untag", changes.removeTags, "Remove a tag; may be repeated")
            ->allow_extra_args(false);
        editing->add_option_function<std::string>(
            "--notes", [&](const std::string& notes) { changes.notes = notes; }, "Replace its notes");
        editing->add_flag_callback(
            "--archive", [&] { changes.archived = true; }, "Hide it from the window's list");
        editing->add_flag_callback("--unarchive", [&] { changes.archived = false; }, "List it again");
    }

    void addHistory() {
        withJson(command("runs", runs, "", "List the runs"))
            ->add_option("--filter", arguments_.filter,
                         "Only those that match, as in 'lr < 1e-3 state:failed tag:paper'");
        addTable();
        addEdit();
        withJson(command("show", show, "RUN", "Describe a run"));
        command("log", log, "RUN", "Print a run's events, and what its script printed");
        command("metrics", metrics, "RUN", "Print the metrics of a run's whole line as CSV")
            ->add_option("--key", arguments_.key, "Only this metric");
        withJson(command("checkpoints", checkpoints, "RUN", "List a run's checkpoints"))
            ->add_flag("--all", arguments_.all, "Also those that were pruned or are damaged");
        withJson(
            withTrust(command("verify", verify, "RUN", "Replay between a run's checkpoints, and compare")));
        CLI::App* closer = withTrust(
            command("closeup", closeup, "RUN", "Replay a range, and record each iteration in a new run"));
        closer->add_option("--from", arguments_.from, "Where the range begins")
            ->type_name("STEP")
            ->required();
        closer->add_option("--until", arguments_.until, "Where it ends; else with the run")
            ->type_name("STEP");
        addName(closer);
        withJson(withTrust(command("eval", eval, "REF", "Evaluate a checkpoint")))
            ->add_option("--episodes", arguments_.episodes, "How many to play; else the run's eval.episodes")
            ->type_name("N");

        std::vector<std::string> formats(formats::exportFormats().size());
        std::ranges::transform(formats::exportFormats(), formats.begin(), &formats::ExportFormat::name);
        CLI::App* exporting =
            command("export", exportFile, "REF", "Write a checkpoint or a run's metrics to a file");
        exporting->add_option("--format", arguments_.format, joined(formats))->required();
        exporting->add_option("--out", arguments_.out, "Where to write")->required()->type_name("PATH");
        exporting->add_flag("--force", arguments_.force, "Replace an existing file");
        command("serve", serve, "REF", "Answer espalier.load()")->group("");
        names_.pop_back();
    }

    void addUpkeep() {
        command("import", importFile, "PATH",
                "Add a run from a bundle, or runs from the logs of TensorBoard, Lightning or MLflow");
        CLI::App* syncing = withInstall(command(
            "sync", syncTo, "DIR", "Copy what it lacks to another workspace, here or at ssh://HOST/FOLDER"));
        syncing->add_flag("--results-only", arguments_.resultsOnly, "Without the checkpoints' data");
        syncing->add_flag("--undelete", arguments_.undelete, "Also what has been deleted or pruned there");
        withJson(syncing);
        command("pin", pin, "REF", "Keep a checkpoint whatever the policy");
        command("unpin", unpin, "REF", "Leave a checkpoint to the policy again");
        command("release", release, "REF", "Stop keeping a checkpoint for the forks that start at it");
        CLI::App* pruning =
            withChanges(command("prune", pruneRuns, "", "Delete the checkpoints that nothing keeps"));
        pruning->add_option("RUN", arguments_.target, "Only this run's")->type_name("");
        pruning->add_flag("--dry-run", arguments_.dryRun, "Only show what would go");
        pruning->add_flag("--damaged", arguments_.damaged, "Also those that are marked as damaged");
        command("rm", remove, "RUN", "Delete a run; its forks keep what they need")
            ->add_flag("--force", arguments_.force, "Even if it has pinned checkpoints");
        command("check", check, "", "Verify the catalog and every checkpoint");
        command("recover", recover, "", "Rebuild a damaged or lost catalog");
    }

    CLI::App app_{"Espalier: version control for training.", "espalier-cli"};
    Arguments arguments_;
    Handler handler_ = nullptr;
    Handler nested_ = nullptr; ///< That of a command's own subcommand.
    std::vector<std::string> names_;
};

} // namespace

Settings Arguments::changes() const {
    Settings result;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) {
            throwInvalid("'%1' has no value. Write KEY=VALUE, as in optimizer.lr=1e-4.", assignment);
        }
        result[std::string(trimmed(assignment.substr(0, equals)))] = assignment.substr(equals + 1);
    }
    for (const auto& [setting, count] : {std::pair{run::nprocKey, nproc}, {run::nodesKey, nodes}}) {
        if (!count.empty() && parseInteger(count).value_or(0) < 1) {
            throwInvalid("--nproc and --nodes must be whole numbers of at least 1, not '%1'.", count);
        }
        if (!count.empty()) {
            result[setting] = count;
        }
    }
    if (!scriptArguments.empty()) {
        result["script.args"] = process::joinWords(scriptArguments);
    }
    return result;
}

bool Arguments::agrees(const std::string& question) const {
    if (trust) {
        printError(question + "\n");
        return true;
    }
    if (!canAsk()) {
        throwInvalid("%1\n\nTo read its source first: export --format script. To agree: add --trust.",
                     question);
    }
    if (!ask(question + "\n\nRun it?")) {
        throwInvalid("Nothing was run.");
    }
    return true;
}

} // namespace espalier::cli

int main(int argc, char** argv) {
    using namespace espalier;
    process::prepareProgram();
    executors::allowFetching();
    try {
        const int status = cli::CommandLine().run(argc, argv);
        cli::flushOutput();
        return status;
    } catch (const Error& error) {
        cli::printError(run::explainFailure());
        return error.fault() == Fault::Request ? cli::exitRefused : cli::exitFailed;
    } catch (...) {
        cli::printError(run::explainFailure());
        return cli::exitFailed;
    }
}
