#include "engine/run/api/data_findings.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"

namespace espalier::run {

Setting fingerprintSetting() {
    return declare::found("data.fingerprint", "Fingerprint",
                          "Identifies the data by what it holds, however and wherever it is saved.");
}

void locateData(InputCheck& inputCheck) {
    const Path path = inputCheck.anchor("data.path");
    if (std::error_code ignored; inputCheck.fromCheckpoint() && !inputCheck.changes("data.path") &&
                                 !std::filesystem::exists(path, ignored)) {
        throwInvalidField(
            "data.path",
            "The run's data is no longer at %1. If it has moved, set data.path to its new place.", path);
    }
}

Settings movedData(const history::Run& run, const history::Segment& segment) {
    const Settings differing = run.settings.changedSince(segment.settings);
    const bool moved = differing.contains("data.path") && run.settings.contains("data.fingerprint") &&
                       !differing.contains("data.fingerprint");
    return moved ? Settings{{"data.path", differing.value("data.path")}} : Settings();
}

void recordFingerprint(InputCheck& inputCheck, const Hash& fingerprint, const std::string& misread) {
    const ProbeRequest& request = inputCheck.request;
    inputCheck.settings["data.fingerprint"] = fingerprint.hex();
    if (!inputCheck.fromCheckpoint()) {
        return;
    }
    ProbeResult& result = inputCheck.result;
    if (inputCheck.savedWith().value("data.fingerprint") != Value(fingerprint.hex())) {
        result.inexact += (result.inexact.empty() ? "" : "; ") +
                          i18n(misread.empty() ? "the data in %1 has changed since the checkpoint"
                                               : "an earlier version misread %1: %2",
                               inputCheck.settings.text("data.path"), misread);
    } else if (request.settings.value("data.path") != inputCheck.settings.value("data.path")) {
        result.notices.push_back(i18n("The data has moved, and is the same as before."));
    }
}

void requireFingerprint(const Settings& settings, const Hash& fingerprint) {
    if (fingerprint.hex() != settings.text("data.fingerprint")) {
        fail(Fault::Work,
             "The data in %1 changed while the run waited to begin. Resume it to go on with the data as it "
             "is now.",
             settings.text("data.path"));
    }
}

} // namespace espalier::run
