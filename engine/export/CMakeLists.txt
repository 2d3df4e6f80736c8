espalier_library(export
  SOURCES csv.cpp export.cpp safetensors.cpp weights.cpp
  PUBLIC espalier_run
  PRIVATE nlohmann_json::nlohmann_json)
