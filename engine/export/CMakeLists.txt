espalier_library(export
  SOURCES bundle.cpp csv.cpp event_history.cpp event_records.cpp export.cpp import.cpp onnx.cpp pytorch.cpp
          run_log.cpp safetensors.cpp tensorboard.cpp tensorboard_import.cpp weights.cpp zip.cpp
  PUBLIC espalier_script
  PRIVATE nlohmann_json::nlohmann_json ${ZLIB_LIBRARY})
