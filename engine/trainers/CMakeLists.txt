espalier_library(trainers
  SOURCES device_check.cpp platform.cpp ppo/actor_critic.cpp ppo/advantages.cpp ppo/fused_actor.cpp
          ppo/fused_loss.cpp ppo/fused_ppo.cpp ppo/ppo_base.cpp ppo/ppo_type.cpp ppo/tensor_ppo.cpp
  PUBLIC espalier_run
  PRIVATE espalier_devices espalier_export espalier_nn espalier_tasks)
# Its loops are written for the compiler to vectorize. Neither option changes a result.
set_source_files_properties(ppo/fused_loss.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
