#pragma once

#include "engine/run/plan/launch.h"

#include <QDialog>
#include <QVariant>

#include <set>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace espalier {

class Choice;
class EngineClient;
class SchedulePreview;
class SettingsForm;
class RemoteForm;

/// The form for a start, a fork or a resume. It checks each keystroke against the engine's rules,
/// and shows what a change does to the schedules. It is not modal: training stays in view.
class LaunchDialog : public QDialog {
    Q_OBJECT

public:
    struct Setup {
        run::ProbeResult description;
        Settings baseline;      ///< What the fields are compared with.
        Settings proposed = {}; ///< Changes to begin with.
        bool withEpilogue = false;
        std::optional<std::int64_t> step = {}; ///< The checkpoint's step; none for fresh weights.
        std::optional<QString> name = {};      ///< The placeholder of the name; none if there is no new run.
        QString automaticDevice;               ///< The label of the device choice's default.
        std::vector<run::DeviceInfo> devices;
        bool testable = false; ///< Whether the form offers to test that a resume is exact.
        QString project = {};  ///< The project to propose for a new run.
    };

    LaunchDialog(const QString& title, const QString& verb, EngineClient& engine, QWidget* parent);

    /// A row above the form, such as the choice of recipe.
    void addHeader(QLayout* row);

    /// Fills the form; it may be called again, for another recipe.
    void setUp(Setup setup);

    /// Empties the form. What the user has typed returns in the next one, where that has such a field.
    void clear();

    /// Proposes a project for a new run, in place of the one in the Setup.
    void proposeProject(const QString& project) { typedProject_ = project; }

    /// Shows `activity` until the next setUp() or showError(). Unless `blocks` is set, the form can be
    /// submitted meanwhile.
    void showBusy(const QString& activity, bool blocks = true);

    /// Shows why the engine refused, and lets the user try again.
    void showError(const QString& message, const std::string& field);

    /// Shows the result of the test that `testRequested` asked for.
    void showDiagnosis(const QString& text, bool exact);

Q_SIGNALS:
    void testRequested(const run::LaunchOptions& options);
    void submitted(const run::LaunchOptions& options);

    /// The script or the inputs have changed, or failed, and have to be probed again.
    void outdated(const run::LaunchOptions& options);

private:
    /// Returns the form's settings if they are valid, and else shows the error.
    std::optional<Settings> check();
    void buildForm();
    void restoreTyped();
    void showFindings();
    void preview(const Settings& settings);
    void submit();
    void follow(const std::string& key);
    void askAgain();
    [[nodiscard]] run::LaunchOptions options(const Settings& changes) const;

    Setup setup_;
    QVBoxLayout* layout_;
    QScrollArea* scroller_;
    SettingsForm* form_ = nullptr;
    QLineEdit* name_ = nullptr;
    QLineEdit* project_ = nullptr;
    Choice* device_ = nullptr;
    RemoteForm* remote_;
    SchedulePreview* schedule_;
    QLabel* effects_;
    QLabel* error_;
    QLabel* notices_;
    QPlainTextEdit* details_;
    QString verb_;
    QString typedName_;
    std::optional<QString> typedProject_;
    QVariant chosenDevice_;
    std::set<std::string> typedKeys_;
    Settings typed_;     ///< Their values in the form before.
    Settings intervals_; ///< The intervals as last derived from the other settings.
    QPushButton* submit_;
    QPushButton* test_;
};

} // namespace espalier
