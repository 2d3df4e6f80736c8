#pragma once

#include "engine/core/schema.h"

#include <QFrame>

namespace espalier {

class SettingsForm;

/// The fields of a Slurm job. It begins with their last values.
class SlurmForm : public QFrame {
    Q_OBJECT

public:
    SlurmForm();

    /// Returns the device as the engine takes it. If a field is wrong, shows why and returns nothing.
    std::optional<std::string> complete();

    /// Returns false if `field` is not one of this form's fields.
    bool showError(const std::string& field, const QString& message);

private:
    SettingsForm* form_;
};

} // namespace espalier
