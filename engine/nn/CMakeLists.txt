espalier_library(nn
  SOURCES adam.cpp meters.cpp mlp.cpp normalizer.cpp parameters.cpp schedule.cpp tensor_state.cpp
  PUBLIC espalier_run LibTorch)
