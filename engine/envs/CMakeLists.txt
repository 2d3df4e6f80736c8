# Reinforcement-learning environments. An EnvironmentSpec describes the observations and actions. A VecEnv steps a batch
# of copies into a Trajectory, and evaluates or plays a Policy. A built-in VecEnv wraps Environments, which runs the
# rules in dynamics/ as kernels on the CPU or a GPU; dynamics/ is header-only, so that devices and widgets can use it. A
# Gymnasium VecEnv talks to a Python child process through GymnasiumProcess. A VecEnv has no locks, and is used only on
# the thread of the trainer that owns it. The built-in specs are constant and safe to share. The input check runs on the
# thread that plans a launch, with a Gymnasium process of its own.

espalier_library(envs HEADERS torch PUBLIC espalier_nn PRIVATE nlohmann_json::nlohmann_json)
