set(CMAKE_AUTOMOC ON)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

espalier_library(test_support
  SOURCES support/generated.cpp support/lab.cpp support/mock_slurm.cpp support/process.cpp support/small_runs.cpp
          support/testing.cpp support/toy.cpp
  PUBLIC espalier_formats espalier_jobs SQLite Qt6::Test)
target_compile_definitions(espalier_test_support PUBLIC QT_NO_KEYWORDS)
# In one file only, so that the compiler cache serves the rest to a checkout in another place.
set_source_files_properties(support/testing.cpp PROPERTIES COMPILE_DEFINITIONS ESPALIER_SOURCE="${PROJECT_SOURCE_DIR}")

add_custom_target(tests DEPENDS espalier-cli)

# The suites that need a GPU run on the emulated driver. A build without the CUDA module skips their tests.
if(espalier_with_cuda)
  add_subdirectory(gpu/emulator)
  set(on_gpu ${CMAKE_COMMAND} -E env ESPALIER_EMULATOR=${PROJECT_BINARY_DIR}/emulator
      "ESPALIER_FAKE_GPUS=NVIDIA H100 80GB HBM3/9.0/81559$<SEMICOLON>Tesla T4/7.5/15360"
      ${CMAKE_CURRENT_SOURCE_DIR}/gpu/emulate)
endif()

# A few programs hold many suites each, because linking and loading LibTorch are slow.
# Each *_test.cpp is one suite and one CTest test. Those in LONG also get a long variant, and those whose
# names begin with gpu get the emulator.
function(espalier_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "SOURCES;LINK;LONG")
  espalier_program(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE espalier_test_support ${arg_LINK})
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} PRIVATE ${standard_headers} <QTest> ${${arg_HEADERS}_headers})
  add_dependencies(tests ${name})
  list(FILTER arg_SOURCES INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM suite)
    set(launcher "")
    if(suite MATCHES ^gpu)
      set(launcher ${on_gpu})
    endif()
    add_test(NAME ${suite} COMMAND ${launcher} $<TARGET_FILE:${name}> ${suite})
    if(suite IN_LIST arg_LONG)
      add_test(NAME ${suite}_long COMMAND ${name} ${suite})
      set_tests_properties(${suite}_long PROPERTIES
        LABELS long TIMEOUT 7200 ENVIRONMENT "ESPALIER_LONG=1;QTEST_FUNCTION_TIMEOUT=3600000")
    endif()
  endforeach()
endfunction()

espalier_test_program(test-engine
  SOURCES support/console_main.cpp support/faulty_disk.cpp fuzz/readers.cpp
          app/cli/commands_test.cpp app/cli/exactness_test.cpp
          engine/executors/job_test.cpp engine/executors/remote_test.cpp
          engine/sync/sync_properties_test.cpp engine/sync/sync_test.cpp
          engine/core/numbers_test.cpp engine/core/pattern_test.cpp engine/core/settings_test.cpp
          engine/formats/bundle_test.cpp engine/formats/formats_test.cpp
          engine/history/branching_test.cpp engine/history/commit_group_test.cpp engine/history/damage_test.cpp
          engine/history/faults_test.cpp
          engine/history/listing_test.cpp engine/history/properties_test.cpp
          engine/history/storage_test.cpp engine/history/workspace_test.cpp
          engine/run/alerts_test.cpp engine/run/loop_test.cpp engine/run/queue_test.cpp engine/run/reproduce_test.cpp
          engine/script/script_test.cpp
          engine/study/study_test.cpp engine/sweep/sweep_test.cpp
  LINK ${RAPIDCHECK_LIBRARY}
  LONG exactness_test properties_test sync_properties_test)

espalier_test_program(test-data
  SOURCES support/console_main.cpp
          engine/data/pictures_test.cpp engine/data/tables_test.cpp engine/data/transitions_test.cpp
          engine/data/weight_file_test.cpp)

add_executable(bench-tables bench/tables.cpp)
target_link_libraries(bench-tables PRIVATE espalier_data)
add_dependencies(tests bench-tables)

espalier_library(gpu_support HEADERS torch SOURCES support/emulated_gpu.cpp PUBLIC espalier_service espalier-torch)

espalier_library(dreamer_support HEADERS torch SOURCES support/dreamer_case.cpp
  PUBLIC espalier_gpu_support espalier_test_support)

espalier_program(bench-dreamer-batch bench/dreamer_batch.cpp)
target_link_libraries(bench-dreamer-batch PRIVATE espalier_dreamer_support nlohmann_json::nlohmann_json)
target_compile_options(bench-dreamer-batch PRIVATE -O0)
add_dependencies(tests bench-dreamer-batch)

espalier_test_program(test-learning HEADERS torch
  SOURCES support/console_main.cpp
          engine/devices/devices_test.cpp engine/devices/gpu_devices_test.cpp engine/devices/gpu_faults_test.cpp
          engine/trainers/gpu_fused_test.cpp engine/trainers/gpu_trainers_test.cpp engine/nn/fused_test.cpp
          engine/nn/network_test.cpp engine/nn/nn_test.cpp engine/run/timings_test.cpp engine/envs/environments_test.cpp
          engine/trainers/paths_test.cpp engine/trainers/ppo_test.cpp engine/trainers/recipes_test.cpp
          engine/trainers/off_policy_test.cpp engine/trainers/self_play_test.cpp engine/trainers/trainers_test.cpp
          engine/trainers/dreamer_test.cpp engine/trainers/memory_test.cpp engine/trainers/shards_test.cpp
  LINK espalier_dreamer_support nlohmann_json::nlohmann_json
  LONG recipes_test)

if(ESPALIER_DESKTOP)
  espalier_test_program(test-window HEADERS qt
    SOURCES support/desk.cpp support/window_main.cpp
            app/desktop/browsing_test.cpp app/desktop/cluster_test.cpp app/desktop/gallery_test.cpp
            app/desktop/gpu_test.cpp app/desktop/habits_test.cpp app/desktop/inputs_test.cpp app/desktop/machines_test.cpp
            app/desktop/rules_test.cpp app/desktop/story_test.cpp app/desktop/studying_test.cpp
            app/desktop/truth_test.cpp app/desktop/window_test.cpp widgets/plots_test.cpp widgets/widgets_test.cpp
    LINK espalier_desktop espalier_gpu_support)
  espalier_program(bench-window bench/window.cpp)
  target_link_libraries(bench-window PRIVATE espalier_test_support espalier_desktop)
  add_dependencies(tests bench-window)
endif()

# The Python client, and scripts under the real espalier-cli. Each file is one CTest test.
file(GLOB python_suites CONFIGURE_DEPENDS python/*_test.py)
set(pytest ${PROJECT_SOURCE_DIR}/.deps/venv/bin/python -B -m pytest -q -p no:cacheprovider)
set(python_environment ESPALIER_CLI=$<TARGET_FILE:espalier-cli> ESPALIER_EMULATOR=${PROJECT_BINARY_DIR}/emulator)
foreach(path IN LISTS python_suites)
  cmake_path(GET path STEM suite)
  add_test(NAME ${suite} COMMAND ${pytest} ${path})
  set_tests_properties(${suite} PROPERTIES
    ENVIRONMENT "${python_environment}" SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
endforeach()
# The slowest suites start first, so that no core waits for them at the end.
set_tests_properties(gpu_commands_test ranks_test script_promise_test slurm_test ssh_test PROPERTIES COST 100)
foreach(suite gpu_kit_test lightning_test ranks_test sb3_test ssh_test transformers_test unchanged_test)
  add_test(NAME ${suite}_long COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python/${suite}.py)
  set_tests_properties(${suite}_long PROPERTIES
    LABELS long TIMEOUT 7200 ENVIRONMENT "${python_environment};ESPALIER_LONG=1")
endforeach()

add_executable(bench-checkpoints bench/checkpoints.cpp)
target_link_libraries(bench-checkpoints PRIVATE espalier_test_support)
add_dependencies(tests bench-checkpoints)

add_executable(bench-growth bench/growth.cpp)
target_link_libraries(bench-growth PRIVATE espalier_test_support espalier_sweep)
add_dependencies(tests bench-growth)

add_executable(bench-queue bench/queue.cpp)
target_link_libraries(bench-queue PRIVATE espalier_test_support)
add_dependencies(tests bench-queue)

add_executable(bench-bayes bench/bayes.cpp)
target_link_libraries(bench-bayes PRIVATE espalier_sweep nlohmann_json::nlohmann_json)
target_compile_options(bench-bayes PRIVATE -O0)
add_dependencies(tests bench-bayes)

# Without libFuzzer it is only compiled, so that it cannot rot.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz-readers fuzz/fuzz_readers.cpp fuzz/readers.cpp)
  target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz-readers OBJECT fuzz/fuzz_readers.cpp)
  add_dependencies(tests fuzz-readers)
endif()
target_link_libraries(fuzz-readers PRIVATE espalier_test_support)
