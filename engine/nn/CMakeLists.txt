# The parts that trainers are built from. Parameters holds a model's weights in one flat buffer. A NetworkShape describes
# a network. A Network (LibTorch) or a fused::Mlp (SIMD, without LibTorch) computes it, and an Optimizer or Adam updates
# them. Pipeline and UpdateGraph replay work as CUDA graphs, which read their changing numbers from a DeviceClock.
# Meters sums metrics on the device, and MeteredTrainer joins these parts into a base for trainers. Each object belongs
# to one run, and is used on that run's thread. Only Shards starts threads, a Crew, to compute the parts of a batch.
# Pipeline and UpdateGraph
# go through devices::CaptureGate to capture a graph, which pauses the other GPU threads.

# The simd library includes no LibTorch header. Highway is used through its headers alone, so that espalier-cli needs
# none of its libraries.
espalier_library(simd SOURCES fused/mlp.cpp fused/rows.cpp fused/simd.cpp)
target_include_directories(espalier_simd SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
set_source_files_properties(fused/rows.cpp fused/simd.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

espalier_library(nn HEADERS torch EXCEPT "^fused/(mlp|rows|simd)" PUBLIC espalier_devices espalier_simd)
