#pragma once

#include "engine/run/api/policy_graph.h"
#include "engine/run/api/trainer.h"

namespace espalier::trainers::dreamer {

/// DreamerV3 (Hafner et al., "Mastering Diverse Domains through World Models", in the version of 2024).
run::TrainerType dreamerType();

std::vector<run::MetricInfo> metrics();

std::unique_ptr<run::Trainer> makeTrainer(const run::TrainerInit& init);

/// Describes one step of the greedy policy, with the input "state" and the output "next_state".
void buildPolicy(const Settings& settings, run::PolicyGraph& graph);

} // namespace espalier::trainers::dreamer
