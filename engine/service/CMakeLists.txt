# The operations that the window and the command line share. A Session joins a Workspace connection, a run::Registry and
# an optional run::Queue. It submits launches to the queue, a background process or an executor, and resumes and prunes.
# A TemporaryCheckpoint keeps a reproduced step for as long as it is needed, and builtinRegistry() lists the built-in
# trainers and the machine's devices. Calls block the caller's thread; training happens on the queue's threads or in
# other processes. A Session serves one thread at a time, like its connection, but sessions on many threads can share
# the queue and the registry. agent/ is the other end of an SSH link, and has a second thread for its heartbeat.

espalier_library(service EXCEPT ^torch_module.cpp PUBLIC espalier_background espalier_formats espalier_study PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(registry.cpp PROPERTIES COMPILE_DEFINITIONS ESPALIER_TORCH_RELEASE="${torch_release}")

# The layers that need LibTorch. Test programs link to this library, and the two programs load it on first use.
add_library(espalier-torch SHARED torch_module.cpp)
set_target_properties(espalier-torch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_precompile_headers(espalier-torch REUSE_FROM torch_headers)
target_link_options(espalier-torch PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(espalier-torch PUBLIC LibTorch PRIVATE espalier_trainers)
espalier_link_whole(espalier-torch trainers envs nn simd devices)
