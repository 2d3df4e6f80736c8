#pragma once

#include "app/desktop/backend/engine_client.h"
#include "app/desktop/launch/launch_subject.h"

namespace espalier {

/// Start, fork and resume: each asks what it must, then has the engine plan and queue the segment.
class Launcher : public QObject {
    Q_OBJECT

public:
    Launcher(EngineClient& engine, QWidget* window);

    /// Starts a recipe without a form, unless the recipe needs the user's data. Returns whether it did.
    bool startNow(const WorkspaceView& view, int recipeIndex);
    void start(const WorkspaceView& view, int recipeIndex);

    /// Opens the start form for a recipe file or a script.
    void startFile(const WorkspaceView& view, const QString& file);
    void chooseFile(const WorkspaceView& view);

    /// Opens the form for a new run with fresh weights and the focused run's settings.
    void startLike(const WorkspaceView& view);

    void fork(const WorkspaceView& view);
    void forkMany(const WorkspaceView& view);

    enum class From : bool { Newest, Selected };
    /// When to open the form. IfInDoubt opens it if the run has finished, or if its settings or its script
    /// have changed since the checkpoint.
    enum class Ask : bool { IfInDoubt, Always };
    void resume(const WorkspaceView& view, From from, Ask ask);

    /// Resumes, without changes, those of the selected runs that have steps left.
    void resumeAll(const WorkspaceView& view);

    /// Resumes runs by name or id, without changes.
    void resumeEach(const QStringList& runs);

    /// Shows the engine's question about code that came from elsewhere.
    static QDialog* askConsent(QWidget* parent, const QString& question, const std::function<void()>& agreed);

Q_SIGNALS:
    void forkedMany(const std::set<RunId>& runs, const std::string& project, bool overSeeds);

    /// A form has opened, or closed, that needs this checkpoint to stay.
    void leaseChanged(const CheckpointId& checkpoint, bool held);

    /// The resume of this run has begun, or has ended in any way.
    void resumingChanged(const RunId& run, bool resuming);

private:
    /// Until the result and all of its copies are gone, the run counts as resuming.
    std::shared_ptr<void> noteResuming(const RunId& run);

    void startForm(const WorkspaceView& view, int recipeIndex, const QString& file);
    void load(const QString& file, LaunchDialog* dialog, QObject* receiver,
              const std::function<void(const Recipe&)>& use);

    /// Connects the form to `subject`, whose contents may be replaced while the form is open.
    void bind(LaunchDialog* dialog, const std::shared_ptr<const LaunchSubject>& subject);
    void fill(LaunchDialog* dialog, const LaunchSubject& subject, const run::LaunchOptions& options);

    /// With `loading`, the form has a check box that switches to that subject.
    LaunchDialog* openForm(const QString& title, const QString& verb, const LaunchSubject& subject,
                           const CheckpointId& held, const std::optional<LaunchSubject>& loading = {});

    /// With `ifEdited`, a script that has been edited is not launched, and `ifEdited` is called instead.
    /// `kept` lives until the launch has ended.
    void launch(const LaunchSubject& subject, const run::LaunchOptions& options, LaunchDialog* dialog,
                const std::function<void()>& ifEdited = {}, const std::shared_ptr<void>& kept = {});

    /// Performs `work(session, options)` as a job. If the engine wants the user's consent, this asks for it
    /// in front of `parent`, and tries again. The last three parameters are those of EngineClient::perform().
    template <typename Work, typename Done>
    void attempt(const Work& work, run::LaunchOptions options, QWidget* parent, const Done& done,
                 const EngineClient::Failed& failed, QObject* receiver = nullptr);

    EngineClient& engine_;
    const run::Registry& registry_;
    QWidget* window_;
};

} // namespace espalier
