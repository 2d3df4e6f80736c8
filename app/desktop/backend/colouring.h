#pragma once

#include "app/desktop/backend/study_view.h"

// The ways to give runs their colours. No two things that mean something different share a colour: where the
// palette is too small, a ramp orders them.
namespace espalier {

/// `before` gives the runs that were already on show the colours that they had.
Colouring colourByRun(study::Runs runs, const Colouring& before);

/// The focused run stands out in a colour of its own.
Colouring colourByScore(std::span<const RunInfo* const> infos, const RunId& focused);

/// With `asOne`, the plots draw each group as one curve.
Colouring colourByGroup(study::Runs runs, std::span<const study::Group> groups, bool asOne);

} // namespace espalier
