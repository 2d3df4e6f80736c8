add_executable(espalier-cli
  background_commands.cpp checkpoint_commands.cpp cluster_commands.cpp main.cpp reference_commands.cpp replaying.cpp
  run_commands.cpp sweep_commands.cpp terminal.cpp training_commands.cpp upkeep_commands.cpp)
target_link_libraries(espalier-cli PRIVATE
  espalier_export espalier_unattended espalier_trainers CLI11::CLI11 nlohmann_json::nlohmann_json)
