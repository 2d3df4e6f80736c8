#pragma once

#include "engine/formats/weights/weights.h"
#include "engine/store/output_file.h"

namespace espalier::formats {

void writeSafetensors(history::CheckpointReader& reader, Weights chosen,
                      const std::map<std::string, std::string>& metadata, store::OutputFile& out);

} // namespace espalier::formats
