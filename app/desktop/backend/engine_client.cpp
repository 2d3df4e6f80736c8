#include "app/desktop/backend/engine_client.h"

#include "app/desktop/backend/view_reader.h"
#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "widgets/style/format.h"

#include <QPointer>
#include <QScopedValueRollback>
#include <QVariant>

namespace espalier {
namespace {

/// The property in which a receiver keeps the number of its newest job.
constexpr const char* newestJob = "newestJob";

} // namespace

EngineClient::EngineClient(Path root, const run::Registry& registry) : registry_(registry) {
    quick_.setMaxThreadCount(1);
    // A sweep occupies one of these threads for as long as it trains.
    slow_.setMaxThreadCount(32);
    reader_ = std::thread([this, folder = std::move(root)] { watch(folder); });
}

EngineClient::~EngineClient() {
    closing_ = true;
    {
        const std::scoped_lock lock(mutex_);
        ending_ = true;
    }
    wake_.notify_all();
    reader_.join();
    quick_.waitForDone();
    slow_.waitForDone();
    queue_.reset();
}

void EngineClient::open(const Path& root) {
    try {
        workspace_ = std::make_unique<history::Workspace>(root, history::Workspace::Access::Create);
        queue_ = std::make_unique<run::Queue>(*workspace_, registry_,
                                              std::bind_front(&EngineClient::noteEnd, this));
        jobMonitor_ = std::make_unique<executors::JobMonitor>(*workspace_);
    } catch (const Error&) {
        // The workspace may still be readable; if it is not, this throws the reason.
        workspace_ = std::make_unique<history::Workspace>(root, history::Workspace::Access::Read);
        warn(run::explainFailure());
    }
}

void EngineClient::noteEnd(const history::Run& run, const run::Outcome& outcome) {
    if (outcome.needsNewProcess || (closing_ && outcome.state == history::RunState::Stopped)) {
        const std::scoped_lock lock(mutex_);
        cutShort_ << qs(run.id);
    }
    if (outcome.state == history::RunState::Failed) {
        const QString text =
            qs(i18n("'%1' failed. %2", run.name, outcome.note.substr(0, outcome.note.find('\n'))));
        QMetaObject::invokeMethod(this, [this, text, lost = outcome.needsNewProcess] {
            lost ? Q_EMIT gpuLost(text) : Q_EMIT problem(text);
        });
    }
}

QStringList EngineClient::cutShort() {
    const std::scoped_lock lock(mutex_);
    return cutShort_;
}

QStringList EngineClient::stoppedSweeps() {
    const std::scoped_lock lock(mutex_);
    return stoppedSweeps_;
}

void EngineClient::noteStoppedSweep(const Id& sweep) {
    const std::scoped_lock lock(mutex_);
    stoppedSweeps_ << qs(sweep);
}

void EngineClient::report(Report report) {
    report.askedAt = delivering_.value_or(std::chrono::steady_clock::now());
    Q_EMIT reported(report);
}

void EngineClient::watch(const Path& root) {
    std::optional<ViewReader> reader;
    std::string lastProblem;
    std::unique_lock lock(mutex_);
    while (!ending_) {
        const Focus focus = focus_;
        const auto deviceSlots = std::exchange(newSlots_, {});
        std::chrono::milliseconds pause = refreshEvery_;
        std::shared_ptr<const WorkspaceView> view;
        poked_ = false;
        lock.unlock();
        try {
            if (!reader) {
                open(root);
                reader.emplace(workspace_->connect(), registry_);
            }
            if (deviceSlots && queue_) {
                queue_->setSlots(*deviceSlots);
            }
            view = reader->readIfChanged(focus);
        } catch (...) {
            if (const std::string cause = run::explainFailure(); std::exchange(lastProblem, cause) != cause) {
                warn(cause);
            }
            // Opening is not tried again: the user may be about to repair the workspace.
            pause = reader ? std::chrono::seconds(2) : std::chrono::hours(24);
        }
        lock.lock();
        if (view) {
            viewInFlight_ = true;
            poked_ |= !view->complete;
            QMetaObject::invokeMethod(this, [this, view] {
                opened_ = true;
                Q_EMIT viewChanged(view);
                const std::scoped_lock taken(mutex_);
                viewInFlight_ = false;
                wake_.notify_all();
            });
        }
        wake_.wait_for(lock, pause, [&] { return ending_ || (poked_ && reader); });
        // A busy window skips views instead of queueing them.
        wake_.wait(lock, [&] { return ending_ || !viewInFlight_; });
    }
}

void EngineClient::poke() {
    const std::scoped_lock lock(mutex_);
    poked_ = true;
    wake_.notify_all();
}

void EngineClient::configure(std::chrono::milliseconds refreshEvery,
                             const std::map<std::string, int>& deviceSlots) {
    {
        const std::scoped_lock lock(mutex_);
        refreshEvery_ = refreshEvery;
        newSlots_ = deviceSlots;
    }
    poke();
}

void EngineClient::setFocus(const Focus& focus) {
    {
        const std::scoped_lock lock(mutex_);
        if (focus == focus_) {
            return;
        }
        focus_ = focus;
    }
    poke();
}

void EngineClient::dropJobsOf(QObject* receiver) {
    receiver->setProperty(newestJob, receiver->property(newestJob).toLongLong() + 1);
}

void EngineClient::enqueue(Pace pace, Job job, Failed failed, QObject* receiver) {
    if (!opened_ || closing_) {
        return;
    }
    std::function<bool()> stale = [] { return false; };
    if (receiver != nullptr) {
        dropJobsOf(receiver);
        stale = [alive = QPointer(receiver), number = receiver->property(newestJob)] {
            return !alive || alive->property(newestJob) != number;
        };
    }
    if (!failed) {
        failed = [this](const Problem& problem) { report({.error = problem.text}); };
    }
    (pace == Pace::Quick ? quick_ : slow_)
        .start([this, job = std::move(job), failed, stale, asked = std::chrono::steady_clock::now()] {
            std::function<void()> deliver;
            try {
                history::Workspace workspace = workspace_->connect();
                deliver = job(service::Session(workspace, registry_, queue_.get()));
            } catch (const Error& error) {
                deliver =
                    std::bind_front(failed, Problem{qs(run::explainFailure()), error.field(), error.code()});
            } catch (...) {
                deliver = std::bind_front(failed, Problem{qs(run::explainFailure())});
            }
            poke();
            QMetaObject::invokeMethod(this, [this, asked, stale, deliver = std::move(deliver)] {
                if (!stale()) {
                    const QScopedValueRollback during(delivering_, std::optional(asked));
                    deliver();
                }
            });
        });
}

void EngineClient::resumeSeveral(const Resume& resume,
                                 const std::function<void(const service::Resumed&)>& done) {
    const auto work = [this, resume](const service::Session& session) {
        QStringList problems;
        QStringList notices;
        const auto noteAll = [&](const run::Launch& launch, const history::Run& run) {
            for (const std::string& notice : launch.notices) {
                notices << qs(run.name + ": " + notice);
            }
        };
        const service::Resumed resumed =
            resume(session, {.cancelled = [this] { return closing(); }}, {.opened = noteAll});
        for (const auto& [name, error] : resumed.refusals) {
            problems << qs(name) + ": " +
                            (error.code() == ErrorCode::NeedsConsent
                                 ? tr("It came in a bundle. Resume it on its own, to see its command.")
                                 : qs(error.what()));
        }
        return std::pair(resumed, problems.isEmpty() ? Report{notices.join('\n')}
                                                     : Report{.error = (problems + notices).join('\n')});
    };
    perform(Pace::Slow, work, [this, done](const auto& result) {
        report(result.second);
        if (done) {
            done(result.first);
        }
    });
}

void EngineClient::warn(const std::string& message) {
    QMetaObject::invokeMethod(this, [this, text = qs(message)] { Q_EMIT problem(text); });
}

bool EngineClient::training() const {
    return opened_ && queue_ && (sweeping_.use_count() > 1 || !queue_->unfinished().empty());
}

void EngineClient::stopRuns() {
    // A launch that was under way may add a run after the first request.
    for (bool done = false; queue_ && !done;) {
        const bool launched = slow_.waitForDone(0);
        queue_->stopAll();
        done = queue_->waitUntilIdle(std::chrono::milliseconds(50)) && launched;
        slow_.waitForDone(50);
    }
}

void EngineClient::close() {
    if (closing_.exchange(true)) {
        return;
    }
    quick_.start([this, hasRuns = opened_] {
        if (hasRuns) {
            stopRuns();
            try {
                history::Workspace workspace = workspace_->connect();
                trash_.empty(workspace);
            } catch (...) {
                qWarning("%s", run::explainFailure().c_str());
            }
        }
        QMetaObject::invokeMethod(this, &EngineClient::closed);
    });
}

} // namespace espalier
