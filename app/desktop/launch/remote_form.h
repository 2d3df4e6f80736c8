#pragma once

#include "engine/core/schema.h"
#include "engine/run/api/devices.h"

#include <QWidget>

namespace espalier {

class EngineClient;
class JobDialog;
class SlurmForm;
class SshForm;

/// The fields that a device on another machine needs, for any form that has a choice of device.
class RemoteForm : public QWidget {
    Q_OBJECT

public:
    explicit RemoteForm(EngineClient& engine);

    /// The choice of device for a JobDialog's fields. The empty one leaves it to the engine.
    static Setting deviceField(const std::vector<run::DeviceInfo>& devices);

    /// Adds a RemoteForm to a dialog that has deviceField().
    static RemoteForm* addTo(JobDialog* dialog, EngineClient& engine);

    /// Shows the fields for this kind of device. It hides itself if there are none.
    void follow(const std::string& device);

    /// Returns `device` as the engine takes it. If a field is wrong, shows why and returns nothing.
    std::optional<std::string> complete(const std::string& device);

    /// Returns false if `field` is not one of this form's fields.
    bool showError(const std::string& field, const QString& message);

private:
    SlurmForm* slurm_;
    SshForm* ssh_;
};

} // namespace espalier
