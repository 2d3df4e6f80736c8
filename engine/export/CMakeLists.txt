espalier_library(export
  SOURCES bundle.cpp csv.cpp export.cpp import.cpp onnx.cpp pytorch.cpp safetensors.cpp tensorboard.cpp weights.cpp
          zip.cpp
  PUBLIC espalier_run
  PRIVATE nlohmann_json::nlohmann_json ${ZLIB_LIBRARY})
