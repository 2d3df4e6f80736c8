#pragma once

#include "engine/run/loop/learner.h"

namespace espalier::run {

/// The steps between histograms that these settings ask for; 0 for none.
std::int64_t histogramInterval(const Settings& settings);

/// A histogram of each weight, and of each gradient that the learner keeps. The trainer must have caught up.
std::vector<history::Artifact> weightHistograms(const Learner& learner);

} // namespace espalier::run
