#pragma once

#include "app/desktop/backend/view.h"
#include "widgets/views/run_delegate.h"

#include <QCoreApplication>

namespace espalier {

/// Puts runs and the machine into words.
class Presentation {
    Q_DECLARE_TR_FUNCTIONS(Presentation)

public:
    static QString status(const history::Run& run, bool waiting = false); ///< Running · cpu · 12 s left
    static QString state(const RunInfo& info);                            ///< Running
    static RunRow::Tone tone(const history::Run& run);
    static RunRow row(const ListEntry& entry);
    static QString tip(const RunInfo& info);

    /// `ranking` is the one that all runs share, if there is one.
    static QString columnTitle(const std::string& column, const history::Ranking& ranking);
    static QString cellText(const std::string& column, const Value& value);

    static QString share(std::size_t some, std::size_t all); ///< 39 of 64, or 64
    static QString activity(const WorkspaceView& view);      ///< 2 running · 1 queued
    static QString resources(const WorkspaceView& view);     ///< Devices and disk.

private:
    static QString alertWord(const history::Alert& alert);
};

} // namespace espalier
