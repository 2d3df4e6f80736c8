espalier_library(store
  SOURCES array.cpp chunk.cpp files.cpp manifest.cpp output_file.cpp pack.cpp snapshot.cpp
  PUBLIC espalier_core
  PRIVATE ${ZSTD_LIBRARY})
