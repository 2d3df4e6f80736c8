# Trains the user's Python script in a child process. scriptType() is the TrainerType: its probe runs the script as far
# as espalier.connect() to learn its settings, and its Trainer has the script train in batches of iterations. A
# Connection carries the messages between the engine and the script's Python client. A Provenance records a segment's
# source and packages, so that a fork or a resume can tell whether it is exact. The module starts no threads. A
# Connection blocks the one thread that uses it: the planning thread during a probe, and afterwards the thread that owns
# the Trainer.

# The Python client is compiled in, so that a script can import it without an installation.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/python/espalier/*.py)
espalier_embed(client_files.inc ${modules})

espalier_library(script PUBLIC espalier_run PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(espalier_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
