espalier_library(sweep
  SOURCES definition.cpp planning.cpp records.cpp rerun.cpp selection.cpp space.cpp standings.cpp sweeper.cpp
  PUBLIC espalier_run
  PRIVATE nlohmann_json::nlohmann_json)
