#pragma once

#include "app/desktop/backend/trash.h"
#include "app/desktop/backend/view.h"
#include "engine/service/session.h"

#include <QObject>
#include <QThreadPool>

namespace espalier::executors {
class JobMonitor;
} // namespace espalier::executors

namespace espalier {

/// What the window's banner is to say.
struct Report {
    QString notice = {};
    RunId run = {}; ///< A run to select.
    QString error = {};
    bool clears = false;      ///< Whether an empty notice takes the banner's last one away.
    std::string project = {}; ///< The project of `run`.

    /// When the work that is reported was asked for. EngineClient sets it.
    std::chrono::steady_clock::time_point askedAt = {};
};

/// What a job threw.
struct Problem {
    QString text;
    std::string field = {}; ///< The input to blame.
    ErrorCode code = ErrorCode::None;
};

/// The one place where the window meets the engine. Everything that touches the disk runs on other
/// threads, and comes back to the window's thread as plain values.
class EngineClient : public QObject {
    Q_OBJECT

public:
    EngineClient(Path root, const run::Registry& registry);

    /// Saves and stops this window's runs, and waits for that.
    ~EngineClient() override;

    [[nodiscard]] const run::Registry& registry() const { return registry_; }

    void setFocus(const Focus& focus);
    void configure(std::chrono::milliseconds refreshEvery, const std::map<std::string, int>& deviceSlots);

    /// close() empties the trash.
    [[nodiscard]] Trash& trash() { return trash_; }

    enum class Pace : bool {
        Quick, ///< Quick jobs run one at a time, in the order of asking.
        Slow,  ///< A slow job may read whole checkpoints, so it must not hold up a Stop.
    };

    using Failed = std::function<void(const Problem&)>;

    /// Calls `work` with a Session on another thread. On the window's thread, `done` then gets what the work
    /// returned, or `failed` gets what it threw. Without `failed`, the problem is reported.
    ///
    /// A job with a `receiver` is stale once that object is gone or has a newer job, and then calls neither.
    template <class Work, class Done>
    void perform(Pace pace, const Work& work, const Done& done, Failed failed = {},
                 QObject* receiver = nullptr) {
        enqueue(
            pace,
            [=](const service::Session& session) -> std::function<void()> {
                if constexpr (std::is_void_v<decltype(work(session))>) {
                    work(session);
                    return done;
                } else {
                    return [done, result = work(session)] { done(result); };
                }
            },
            std::move(failed), receiver);
    }

    /// Performs work that returns nothing or a Report, and reports how it ended.
    template <class Work>
    void perform(Pace pace, const Work& work) {
        perform(pace, work, [this](const auto&... result) { report(result...); });
    }

    /// Makes the receiver's jobs stale.
    static void dropJobsOf(QObject* receiver);

    void report(Report report = {});

    using Resume = std::function<service::Resumed(const service::Session&, const run::LaunchOptions&,
                                                  const service::SubmitOptions&)>;

    /// Resumes several runs, and reports all their notices and refusals together.
    void resumeSeveral(const Resume& resume, const std::function<void(const service::Resumed&)>& done = {});

    /// Emits problem() on the window's thread. Any thread may call it.
    void warn(const std::string& message);

    /// Whether this window has a run or a sweep that is queued or training.
    [[nodiscard]] bool training() const;

    /// For as long as the result lives, training() is true even between two of a sweep's generations.
    [[nodiscard]] std::shared_ptr<void> noteSweep() const { return sweeping_; }

    /// Saves and stops this window's runs in the background, then emits closed().
    void close();
    [[nodiscard]] bool closing() const { return closing_; }

    /// The runs that a lost GPU has failed, and those that close() has stopped.
    [[nodiscard]] QStringList cutShort();

    /// The ids of the sweeps that close() has stopped.
    [[nodiscard]] QStringList stoppedSweeps();
    void noteStoppedSweep(const Id& sweep);

Q_SIGNALS:
    void viewChanged(const std::shared_ptr<const WorkspaceView>& view);
    void reported(const Report& report);
    void problem(const QString& message);
    void gpuLost(const QString& message);
    void closed();

private:
    /// A job returns what is to be done with its result on the window's thread.
    using Job = std::function<std::function<void()>(const service::Session&)>;

    void enqueue(Pace pace, Job job, Failed failed, QObject* receiver);
    void watch(const Path& root);
    void open(const Path& root);
    void noteEnd(const history::Run& run, const run::Outcome& outcome);
    void stopRuns();
    void poke();

    const run::Registry& registry_;
    Trash trash_;
    std::unique_ptr<history::Workspace> workspace_; // This and queue_ are set before the first view is sent.
    std::unique_ptr<run::Queue> queue_;
    std::unique_ptr<executors::JobMonitor> jobMonitor_;
    QThreadPool quick_;
    QThreadPool slow_;
    bool opened_ = false;
    std::optional<std::chrono::steady_clock::time_point>
        delivering_; ///< When the job being delivered was asked for.
    std::shared_ptr<void> sweeping_ = std::make_shared<char>();
    std::atomic<bool> closing_ = false;

    std::mutex mutex_;
    std::condition_variable wake_;
    Focus focus_;
    std::chrono::milliseconds refreshEvery_{200};
    std::optional<std::map<std::string, int>> newSlots_;
    bool poked_ = false;
    QStringList cutShort_;
    QStringList stoppedSweeps_;
    bool ending_ = false;
    bool viewInFlight_ = false;
    std::thread reader_;
};

} // namespace espalier
