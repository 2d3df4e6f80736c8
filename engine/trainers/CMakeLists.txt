espalier_library(trainers
  SOURCES platform.cpp ppo/actor_critic.cpp ppo/advantages.cpp ppo/ppo.cpp ppo/ppo_type.cpp
  PUBLIC espalier_run
  PRIVATE espalier_devices espalier_export espalier_nn espalier_tasks)
