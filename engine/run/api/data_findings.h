#pragma once

#include "engine/run/api/input_check.h"

// Noticing that the data in data.path has changed or moved.
namespace espalier::run {

/// Declares the setting data.fingerprint.
Setting fingerprintSetting();

/// Makes data.path absolute. Refuses a fork or a resume whose data is no longer there.
void locateData(InputCheck& inputCheck);

/// The new data.path to apply to `segment`, if the run has since found the same data elsewhere; else empty.
Settings movedData(const history::Run& run, const history::Segment& segment);

/// Sets data.fingerprint, and marks the launch as inexact if the data has changed since the checkpoint.
/// `misread` says what the version that saved the checkpoint read wrongly, which is then given as the cause.
void recordFingerprint(InputCheck& inputCheck, const Hash& fingerprint, const std::string& misread = {});

/// Fails if the data has changed since the launch was planned.
void requireFingerprint(const Settings& settings, const Hash& fingerprint);

} // namespace espalier::run
