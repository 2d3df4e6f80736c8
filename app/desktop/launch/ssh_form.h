#pragma once

#include <QFrame>

#include <atomic>
#include <memory>
#include <optional>

class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace espalier {

class EngineClient;

/// The address of another machine, and the choice among its devices. It begins with the last address, and
/// offers to install Espalier there.
class SshForm : public QFrame {
    Q_OBJECT

public:
    explicit SshForm(EngineClient& engine);
    ~SshForm() override;

    /// Returns the device as the engine takes it. If the address is wrong, shows why and returns nothing.
    std::optional<std::string> complete();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What the form shares with the thread that installs.
    struct Watch {
        std::atomic<bool> cancelled = false;
        std::atomic<double> share = 0;
    };

    void look(bool installs);
    void tell(const QString& status, const QString& error = {});

    EngineClient& engine_;
    std::shared_ptr<Watch> watch_ = std::make_shared<Watch>();
    QLineEdit* address_;
    QComboBox* device_;
    QLineEdit* python_;
    QPushButton* connect_;
    QPushButton* install_;
    QLabel* status_;
    QLabel* error_;
    QProgressBar* progress_;
};

} // namespace espalier
