espalier_library(data
  SOURCES categories.cpp cells.cpp examples.cpp hdf5_file.cpp idx.cpp names.cpp picture.cpp picture_folder.cpp
          reading.cpp rows.cpp table.cpp table_file.cpp table_survey.cpp table_target.cpp transitions.cpp
          weight_file.cpp
  PUBLIC espalier_store
  PRIVATE nlohmann_json::nlohmann_json ${PNG_LIBRARY} ${TURBOJPEG_LIBRARY} ${STB_LIBRARY} ${UTF8PROC_LIBRARY}
          ${ZLIB_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(espalier_data SYSTEM PRIVATE ${HDF5_INCLUDE_DIR})
