# The built-in trainers. Each is a run::TrainerType, which declares settings, metrics and code paths, and makes a
# run::Trainer. In ppo/, three implementations (LibTorch, fused CPU, fused GPU) share their state through PpoBase. In
# off_policy/, a ReplayTrainer feeds an Agent (DQN, C51, SAC, BC, BCQ) from a ReplayMemory. dreamer/ has an Agent
# of its own, whose losses a Learner computes on batches from a SequenceMemory. supervised/ learns from tables and
# pictures. path_tests and device_check compare the fast paths with their references on this machine. A
# trainer is used only on its run's thread. Runs share a Cohort, which joins small PPO runs into one GPU launch under a
# lock, and the read-only examples of supervised data. ExampleStream prefetches batches on another thread, and
# checkDevice() trains on a run::Queue of its own.

espalier_library(trainers HEADERS torch PRIVATE espalier_envs nlohmann_json::nlohmann_json)
# The loops of fused_loss.cpp are written for the compiler to vectorize. Neither option changes a result.
set_source_files_properties(ppo/fused_loss.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)
