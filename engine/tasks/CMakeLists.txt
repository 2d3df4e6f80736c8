espalier_library(tasks
  SOURCES environment_spec.cpp environments.cpp
  PUBLIC espalier_nn)
