#pragma once

#include "engine/data/pictures/picture.h"

// Each format's decoder takes a whole file. `path` is for the message with which it refuses one.
namespace espalier::data {

Picture decodePng(const Path& path, std::string_view file, DeepGrey deepGrey);
Picture decodeJpeg(const Path& path, std::string_view file);
Picture decodeWebp(const Path& path, std::string_view file);
Picture decodeBmp(const Path& path, std::string_view file);

} // namespace espalier::data
