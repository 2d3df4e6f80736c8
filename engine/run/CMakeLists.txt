espalier_library(run
  SOURCES common_settings.cpp devices.cpp evaluation.cpp launch.cpp loop.cpp observer.cpp queue.cpp
          settings_change.cpp signals.cpp state.cpp trainer.cpp writer.cpp
  PUBLIC espalier_history Threads::Threads)
