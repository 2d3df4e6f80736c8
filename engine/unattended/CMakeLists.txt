espalier_library(unattended
  SOURCES handover.cpp interrupted.cpp worker.cpp
  PUBLIC espalier_sweep
  PRIVATE espalier_script)
