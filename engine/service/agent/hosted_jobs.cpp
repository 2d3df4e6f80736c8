#include "engine/service/agent/hosted_jobs.h"

#include "engine/executors/jobs/jobs.h"
#include "engine/executors/slurm/place.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/process/command.h"
#include "engine/process/file_lock.h"
#include "engine/run/plan/opening.h"
#include "engine/run/plan/place.h"
#include "engine/run/plan/remote.h"
#include "engine/run/queue/order.h"
#include "engine/service/agent/hosted_scripts.h"
#include "engine/service/registry.h"
#include "engine/service/session.h"

namespace espalier::service {
namespace {

namespace fs = std::filesystem;

/// The interpreter that the address names, which must exist. Empty if it names none.
std::string pythonOf(const ssh::Address& address) {
    const std::string given = address.option("python");
    const Path python = given.starts_with("~/") ? Path(process::variable("HOME") + given.substr(1))
                        : given.find('/') == std::string::npos ? process::findProgram(given)
                                                               : fs::absolute(given);
    if (std::error_code ignored; !given.empty() && !fs::is_regular_file(python, ignored)) {
        throwInvalidField("device", "There is no interpreter '%1'.", given);
    }
    return python;
}

/// The job's own part of its lineage.
history::Lineage ownLineage(history::Catalog& catalog, const history::Run& run, const SegmentId& standIn) {
    const history::Segment first = history::findSegment(catalog, standIn).value_or(history::Segment());
    history::Lineage lineage = history::lineageOf(catalog, run, first.startStep);
    const auto before = std::ranges::find(
        lineage, first.parent, [](const history::SegmentRange& range) { return range.segment.id; });
    lineage.erase(lineage.begin(), before != lineage.end() ? before + 1 : lineage.begin());
    return lineage;
}

} // namespace

bool HostedJobs::exists() const {
    std::error_code ignored;
    return fs::exists(folder_ / ssh::jobsName / history::Workspace::catalogName, ignored);
}

history::Workspace& HostedJobs::workspace() {
    if (!exists()) {
        workspace_.reset();
    }
    return workspace_ ? *workspace_
                      : workspace_.emplace(folder_ / ssh::jobsName, history::Workspace::Access::Create);
}

std::string HostedJobs::deviceOf(const ssh::Address& address) const {
    const std::string device = address.option("device");
    const bool onSlurm = run::kindOfDevice(device) == run::slurmDevice;
    Settings fields;
    for (const auto& [key, value] : address.options) {
        if (key != "device" && key != "python" && key != "program") {
            fields["slurm." + key] = value;
        }
    }
    if (run::isOverSsh(device) || (!onSlurm && !fields.empty())) {
        throwInvalidField("device", "The device there must be auto, cpu, GPUs or slurm, and only slurm takes "
                                    "a partition and the like.");
    }
    if (onSlurm && !fields.contains("slurm.shared")) {
        std::error_code ignored;
        fs::create_directories(folder_ / "shared", ignored);
        fields["slurm.shared"] = (folder_ / "shared").string();
    }
    return onSlurm ? slurm::SlurmPlace::of(fields).device() : device;
}

void HostedJobs::requireAcceptable(const ssh::Address& address, const Settings& settings) {
    pythonOf(address);
    workspace();
    const std::string device = deviceOf(address);
    executors::requireAcceptable(device, settings);
    if (!run::isRemote(device)) {
        const run::TrainerType type{.capabilities = {.inProcess = !settings.contains("script.path")}};
        run::placeFor(builtinRegistry(), type, {.device = device}, nullptr, run::Ranks::askedBy(settings),
                      false);
    }
}

bool HostedJobs::has(const CheckpointId& checkpoint) {
    const std::optional<history::Checkpoint> found =
        history::findCheckpoint(workspace().catalog(), checkpoint);
    return found && found->stored();
}

RunId HostedJobs::openLender(const std::string& sender, const history::Checkpoint& checkpoint,
                             const sync::SegmentFacts& facts) {
    history::Catalog& catalog = workspace().catalog();
    sync::storeFacts(catalog, facts);
    const history::Run lender{.id = newId(),
                              .name = history::freeName(catalog, "input-" + checkpoint.id.substr(0, 8)),
                              .head = facts.segment,
                              .settings = facts.segment.settings,
                              .state = history::RunState::Stopped,
                              .progress = checkpoint.progress,
                              .sideBranch = true,
                              .created = wallTime(),
                              .annotation = {.project = sender}};
    history::insertRun(catalog, lender);
    return lender.id;
}

/// Replaces the sender's paths.
std::vector<std::string> HostedJobs::adapt(Settings& settings, const ssh::Address& address,
                                           const std::string& source) {
    const std::string python = pythonOf(address);
    if (!python.empty() && settings.contains("env.python")) {
        settings["env.python"] = python;
    }
    if (source.empty()) {
        return {};
    }
    std::vector<std::string> notices = placeScript(workspace(), source, address.host, settings);
    std::error_code ignored;
    if (!python.empty()) {
        settings["script.python"] = python;
    } else if (!fs::exists(settings.text("script.python"), ignored)) {
        notices.push_back(
            i18n("%1 has no %2, so its python3 is used. To name another, add ?python=PATH to the address.",
                 address.host, settings.text("script.python")));
        settings["script.python"] = std::string("python3");
    }
    return notices;
}

std::vector<std::string> HostedJobs::submit(const std::string& sender, const Id& job,
                                            const ssh::Address& address, const std::string& source,
                                            executors::JobSpec spec) {
    history::Workspace& own = workspace();
    history::Catalog& catalog = own.catalog();
    // The agent of a connection that was lost may still be at it.
    const process::FileLock turn(executors::turnFile(own, "submit.lock"), std::chrono::hours(1));
    executors::JobUpdate& inputs = spec.inputs;
    const std::optional<history::Run> known = history::findRun(own, job);
    if (known && known->head.id != inputs.head) {
        return {};
    }
    const auto standIn = std::ranges::find(inputs.segments, inputs.head,
                                           [](const sync::SegmentFacts& facts) { return facts.segment.id; });
    if (standIn == inputs.segments.end()) {
        fail(Fault::Damage, "a record holds an impossible value");
    }
    std::vector<std::string> notices = adapt(standIn->segment.settings, address, source);
    const history::Segment& head = standIn->segment;
    if (!known) {
        catalog.write(history::Catalog::Durable::Yes, [&] {
            executors::storeUpdate(catalog, job, {.segments = inputs.segments, .deltas = inputs.deltas});
            history::insertRun(catalog, {.id = job,
                                         .name = history::freeName(catalog, spec.name),
                                         .trainer = spec.trainer,
                                         .recipe = spec.recipe,
                                         .head = head,
                                         .settings = head.settings,
                                         .origin = head.start,
                                         .holdsOrigin = !head.start.empty(),
                                         .state = history::RunState::Stopped,
                                         .progress = inputs.progress,
                                         .created = wallTime(),
                                         .annotation = {.project = sender}});
        });
    }
    if (!source.empty()) {
        shareRunFolder(own, sender, spec.run, job);
    }
    // Without a device, a resume takes one like its checkpoint's.
    const std::string device = deviceOf(address);
    run::Launch launch = run::planResume(own, builtinRegistry(), {history::readRun(own, job), head.start},
                                         {.device = device.empty() && head.start.empty() ? "auto" : device,
                                          .until = spec.until,
                                          // The user has agreed before the submission.
                                          .agrees = [](const std::string& /*question*/) { return true; }});
    std::ignore = Session(own, builtinRegistry()).submit({&launch, 1}, {.detach = true});
    notices.insert(notices.end(), launch.slowdowns.begin(), launch.slowdowns.end());
    return notices;
}

void HostedJobs::refresh() {
    if (exists()) {
        executors::collectJobs(workspace());
    }
    run::LedgerFile ledger = run::LedgerFile::shared();
    positions_ = run::positionsIn(ledger.read());
}

void HostedJobs::gather(const history::Run& run, ssh::Inquiry inquiry, ssh::JobNews& news) {
    history::Catalog& catalog = workspace().catalog();
    executors::JobUpdate& update = news.update;
    const history::Lineage own = ownLineage(catalog, run, inquiry.standIn);
    const auto known = std::ranges::find(own, inquiry.head,
                                         [](const history::SegmentRange& range) { return range.segment.id; });
    const auto addDelta = [&](const SegmentId& segment, std::int64_t end) {
        if (sync::SegmentDelta delta = sync::readDelta(catalog, segment, end, inquiry.cursors[segment]);
            !delta.empty()) {
            news.partial |= delta.partial;
            update.deltas.push_back(std::move(delta));
        }
    };
    for (const auto& [segment, end] : std::span(known != own.end() ? known : own.begin(), own.end())) {
        sync::SegmentFacts& facts = update.segments.emplace_back(sync::readFacts(catalog, segment));
        if (segment.id == inquiry.head && Hash::of(facts.provenance) == inquiry.provenance) {
            facts.provenance.clear();
        }
        addDelta(segment.id, end);
    }
    // What follows a script's loop may be recorded in the segment before.
    if (!run.active() && run.progress.step == run.head.startStep &&
        inquiry.cursors.contains(run.head.parent)) {
        addDelta(run.head.parent, run.head.startStep);
    }
    if (news.partial) {
        return;
    }
    for (history::Catalog::Rows row = catalog.query(
             "SELECT n, id FROM checkpoints WHERE run = ? AND n > ? ORDER BY n", run.id, inquiry.records);
         row.next();) {
        news.records = row.integer();
        update.records.push_back(
            history::findCheckpoint(catalog, row.text()).value_or(history::Checkpoint()));
    }
    std::ranges::transform(history::checkpointsOf(catalog, run.id, history::Records::Valid),
                           std::back_inserter(update.kept), &history::Checkpoint::id);
    update.head = run.head.id;
    update.progress = run.progress;
    update.stepsPerSecond = run.stepsPerSecond;
    update.state = run.state;
    update.note = run.note;
    news.cutShort = run.state == history::RunState::Interrupted || run::wasCutShort(catalog, run.head.id);
}

ssh::JobNews HostedJobs::news(const ssh::Inquiry& inquiry) {
    ssh::JobNews news;
    try {
        if (!exists() || !history::findRun(workspace(), inquiry.job)) {
            fail(Fault::Work, "%1 no longer has this run. Is its disk mounted?", folder_);
        }
        history::Workspace& own = workspace();
        if (!inquiry.requests.empty()) {
            const executors::Requests requests = executors::Requests::decode(inquiry.requests);
            executors::applyRequests(own, builtinRegistry(), inquiry.job, requests, inquiry.saves);
            own.writeEvenIfFull([&] {
                if (requests.stop && history::readRun(own, inquiry.job).active()) {
                    history::requestStop(own, inquiry.job);
                }
            });
        }
        // An owner that exits during the read would seem to have died, so an end counts only if it came
        // before.
        const bool active = history::readRun(own, inquiry.job).active();
        own.catalog().read([&] {
            history::Run run = history::readRun(own, inquiry.job);
            run.state = active && !run.active() ? history::RunState::Running : run.state;
            gather(run, inquiry, news);
            news.position = positions_.contains(run.head.id) ? positions_.at(run.head.id) : 0;
            news.job = run.host.starts_with(run::jobHostPrefix) ? run.host : "";
        });
    } catch (const Error& error) {
        news = {.trouble = error.what()};
    }
    return news;
}

std::vector<std::string> HostedJobs::pruned(std::vector<std::string> checkpoints) {
    std::erase_if(checkpoints, [this](const CheckpointId& id) {
        const auto found = exists() ? history::findCheckpoint(workspace().catalog(), id) : std::nullopt;
        return !found || found->status != history::Checkpoint::Status::Pruned;
    });
    return checkpoints;
}

std::vector<std::string> HostedJobs::release(const std::string& sender, const std::vector<std::string>& ids) {
    if (!exists()) {
        fail(Fault::Work, "%1 no longer has this run. Is its disk mounted?", folder_);
    }
    history::Workspace& own = workspace();
    history::Catalog& catalog = own.catalog();
    const auto isSenders = [&](const RunId& id) {
        const std::optional<history::Run> run = history::findRun(own, id);
        return !run || run->annotation.project.empty() || run->annotation.project == sender;
    };
    const FolderLinks folders = folderLinks(own);
    std::set<std::string> inUse;
    std::set<RunId> owners;
    own.writeEvenIfFull([&] {
        inUse.clear();
        for (const CheckpointId id : ids) {
            const std::optional<history::Checkpoint> found = history::findCheckpoint(catalog, id);
            if (!found || !isSenders(found->run)) {
                continue;
            }
            if (own.isLocked(id) ||
                catalog.integer("SELECT 1 FROM runs WHERE origin = ? AND state IN ('queued', 'running')",
                                id) != 0) {
                inUse.insert(id);
            } else {
                history::forgetCheckpoints(catalog, {&id, 1});
                owners.insert(found->run);
            }
        }
    });
    for (const std::string& id : ids) {
        if (const auto links = folders.find(id); links != folders.end()) {
            owners.insert(links->second.begin(), links->second.end());
            if (!releaseRunFolder(own, sender, id, links->second)) {
                inUse.insert(id);
            }
        }
    }
    for (const RunId& id : owners) {
        if (const auto run = history::findRun(own, id);
            run && !run->deleted && !run->active() && isSenders(id) &&
            history::checkpointsOf(catalog, id, history::Records::WithData).empty()) {
            history::deleteRun(own, id, true);
        }
    }
    history::reclaimSpace(own, history::Reclaim::Quick);
    std::vector<std::string> gone = ids;
    std::erase_if(gone, [&](const std::string& id) { return inUse.contains(id); });
    return gone;
}

} // namespace espalier::service
