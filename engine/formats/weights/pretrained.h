#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"

namespace espalier::formats {

/// Writes the folder that transformers' or PEFT's from_pretrained() opens. Refuses a checkpoint whose script
/// had no model of those libraries.
void writePretrained(history::CheckpointReader& reader, store::Files& files, const Path& folder,
                     bool replace);

} // namespace espalier::formats
