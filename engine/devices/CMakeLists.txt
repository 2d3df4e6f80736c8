# The CPU and the GPUs. machineDevices() lists them, and its enter() gives the calling thread a device. An Accelerator
# is what training needs of a GPU besides LibTorch: streams, graphs, copies and launches. Its implementation is the
# CudaModule in cuda/, a library that is loaded on first use. A Kernel is written once for the CPU and the GPU; a
# PpoPlan drives the fused PPO kernels, which exist only for a GPU. The module starts no thread. All runs' threads share
# the one Accelerator, and each queues work on a stream of its own. A thread that uses a GPU must be inside the
# CaptureGate, so that it pauses while another captures a graph.

espalier_library(devices HEADERS torch EXCEPT ^cuda/ PUBLIC LibTorch PRIVATE ${CMAKE_DL_LIBS})

if(espalier_with_cuda)
  add_library(espalier-cuda MODULE cuda/graph.cpp cuda/launch.cu cuda/module.cpp cuda/streams.cpp)
  set_target_properties(espalier-cuda PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_include_directories(espalier-cuda SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # A kernel that spills registers is a warning on any architecture, and so an error in CI.
  set(nvcc_options -fmad=false --expt-relaxed-constexpr --threads=2 -Xcompiler=-Wall,-Wextra -Xptxas=--warn-on-spills
      $<$<BOOL:${ESPALIER_WERROR}>:-Werror=all-warnings>)
  target_compile_options(espalier-cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
  # Loading libtorch_cuda registers LibTorch's CUDA kernels, so it stays although nothing names it.
  target_link_options(espalier-cuda PRIVATE LINKER:--no-as-needed LINKER:--no-undefined LINKER:--allow-shlib-undefined)
  target_link_libraries(espalier-cuda PRIVATE
    espalier_options LibTorch ${torch_dir}/lib/libc10_cuda.so ${torch_dir}/lib/libtorch_cuda.so ${CMAKE_DL_LIBS})
  add_dependencies(espalier_devices espalier-cuda)
endif()
