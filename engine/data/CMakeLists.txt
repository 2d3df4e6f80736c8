# Readers for the user's data. readExamples() turns a table (tables/), or a folder of pictures or IDX files (pictures/),
# into Examples for supervised training. readTransitions() turns a Minari or D4RL file into Transitions for offline
# reinforcement learning. Both results are held in memory and carry a fingerprint of their contents. WeightFile reads
# the arrays of a safetensors file.
# The readers block the calling thread and start no others. Several threads may read at once, but a global mutex lets
# only one Hdf5File be open at a time. The results are plain values, safe to share as const.

espalier_library(data
  PUBLIC espalier_store
  PRIVATE nlohmann_json::nlohmann_json ${PNG_LIBRARY} ${JPEG_LIBRARY} ${WEBP_LIBRARY} ${STB_LIBRARY} ${UTF8PROC_LIBRARY}
          ${ZLIB_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(espalier_data SYSTEM PRIVATE ${HDF5_INCLUDE_DIR})
