espalier_library(sweep
  SOURCES definition.cpp planning.cpp records.cpp rerun.cpp selection.cpp space.cpp standings.cpp sweeper.cpp
  PUBLIC espalier_cluster
  PRIVATE nlohmann_json::nlohmann_json)
