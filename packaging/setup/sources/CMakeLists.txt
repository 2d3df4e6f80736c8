# Adds to the portable toolchain what conda-forge lacks, from the source packages in packaging/locks/sources.lock.
cmake_minimum_required(VERSION 3.25)
project(EspalierSources LANGUAGES C CXX)

set(sources ${ESPALIER_TOOLCHAIN_DIR}/sources)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O2 -w -ffp-contract=off -ffile-prefix-map=${ESPALIER_TOOLCHAIN_DIR}/=)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
add_library(QCustomPlotQt6 STATIC ${sources}/qcustomplot/qcustomplot.cpp ${sources}/qcustomplot/qcustomplot.h)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON)
target_link_libraries(QCustomPlotQt6 PUBLIC Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 EXPORT QCustomPlotQt6Config DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT QCustomPlotQt6Config NAMESPACE QCustomPlotQt6:: DESTINATION lib/cmake/QCustomPlotQt6)
install(FILES ${sources}/qcustomplot/qcustomplot.h DESTINATION include)

set(stb ${sources}/stb/stb_image.h ${sources}/stb/stb_image_resize.h)
set_source_files_properties(${stb} PROPERTIES LANGUAGE C)
add_library(stb STATIC ${stb})
target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION)
install(TARGETS stb DESTINATION lib)
install(FILES ${stb} DESTINATION include/stb)

install(DIRECTORY ${sources}/random123/include/Random123 ${sources}/protozero/include/protozero ${sources}/highway/hwy
  DESTINATION include)

foreach(licence IN ITEMS qcustomplot/GPL.txt stb/LICENSE random123/LICENSE highway/LICENSE protozero/LICENSE.md
                         protozero/LICENSE.from_folly)
  cmake_path(GET licence PARENT_PATH name)
  install(FILES ${sources}/${licence} DESTINATION packages/${name}/licenses)
endforeach()
