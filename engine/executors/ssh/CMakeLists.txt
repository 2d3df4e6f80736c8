# Trains a run on another machine, and syncs to one. A Link is the system's ssh, with the agent (service/agent.h) at its
# other end, and a Wire carries the calls of protocol.h over it. A job is a run in a workspace of that machine. The
# executor submits it, and collectJobs() asks for its news, which ingest checks and stores. Checkpoints travel only when
# they are needed. Calls block the caller's thread, and several machines are asked on a thread each.
# Idle links are kept for the next call, by any thread.

espalier_library(ssh PUBLIC espalier_executors)
file(CONFIGURE OUTPUT library_names.inc CONTENT [[
constexpr const char* librariesForCpu = "@libraries_for_cpu@";
constexpr const char* librariesForGpu = "@libraries_for_gpu@";
constexpr const char* librariesUnused = "@libraries_unused@";
]] @ONLY)
target_include_directories(espalier_ssh PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
