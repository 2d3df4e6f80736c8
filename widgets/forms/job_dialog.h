#pragma once

#include "engine/core/schema.h"

#include <QDialog>

#include <atomic>
#include <memory>

class QLabel;
class QProgressBar;
class QPushButton;

namespace espalier {

class SettingsForm;

/// A few fields and what they will cost, and then the work's progress. Closing it cancels the work.
class JobDialog : public QDialog {
    Q_OBJECT

public:
    JobDialog(QWidget* parent, const QString& title, const QString& help, const QString& verb,
              const std::vector<Setting>& fields);

    /// Returns the fields' values, or nothing while a field is invalid.
    std::optional<Settings> values();

    [[nodiscard]] SettingsForm& form() const { return *form_; }

    void setEstimate(const QString& text);

    /// What the dialog shares with the thread that does its work.
    struct Watch {
        std::atomic<bool> cancelled = false; ///< Set when the dialog closes.
        std::atomic<double> share = 0;       ///< How much is done, which the dialog shows.
    };

    [[nodiscard]] std::shared_ptr<Watch> watch() const { return watch_; }

    /// Ends the progress, and lets the user try again.
    void showError(const QString& message);

    /// Adds a button beside an error, which calls `act` and closes the dialog.
    void offer(const QString& verb, const std::function<void()>& act);

Q_SIGNALS:
    void edited();
    void submitted(const Settings& values);

private:
    void setBusy(bool busy);

    std::shared_ptr<Watch> watch_ = std::make_shared<Watch>();
    SettingsForm* form_;
    QLabel* estimate_;
    QLabel* error_;
    QProgressBar* progress_;
    QPushButton* other_;
    QPushButton* submit_;
};

} // namespace espalier
