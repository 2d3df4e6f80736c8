espalier_library(run
  SOURCES code_path.cpp learner.cpp placement.cpp tracer.cpp common_settings.cpp devices.cpp evaluation.cpp launch.cpp loop.cpp observer.cpp queue.cpp
          settings_change.cpp signals.cpp system_metrics.cpp state.cpp trainer.cpp writer.cpp
  PUBLIC espalier_history Threads::Threads)
