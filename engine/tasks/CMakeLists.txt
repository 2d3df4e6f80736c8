espalier_library(tasks
  SOURCES connect_four_match.cpp environment_settings.cpp environment_spec.cpp environments.cpp
          gymnasium.cpp gymnasium_process.cpp task.cpp
  PUBLIC espalier_nn
  PRIVATE espalier_script nlohmann_json::nlohmann_json)
