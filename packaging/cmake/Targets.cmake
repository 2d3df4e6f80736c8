# What all of the project's own targets share.

add_library(espalier_options INTERFACE)
target_include_directories(espalier_options INTERFACE ${PROJECT_SOURCE_DIR})
# An old glibc needs -pthread, and a precompiled header serves only the files that are compiled as it was.
target_link_libraries(espalier_options INTERFACE Threads::Threads)
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports these falsely inside std::string and std::variant.
  list(APPEND warnings -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(ESPALIER_WERROR)
  list(APPEND warnings -Werror)
endif()
# Contraction is off so that results do not depend on what a compiler chooses to fuse.
target_compile_options(espalier_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${warnings};-ffp-contract=off>")

# espalier_library(<name> [SOURCES ...] [EXCEPT <pattern>] [HEADERS <set>] [PUBLIC ...] [PRIVATE ...]) defines
# espalier_<name>. Without SOURCES, the library takes every .cpp file in the current folder and below it, apart from
# those that EXCEPT matches. HEADERS names a set of precompiled headers, and is "standard" by default.
function(espalier_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT;HEADERS" "SOURCES;PUBLIC;PRIVATE")
  if(NOT arg_HEADERS)
    set(arg_HEADERS standard)
  endif()
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  endif()
  if(arg_EXCEPT)
    list(FILTER arg_SOURCES EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  add_library(espalier_${name} STATIC ${arg_SOURCES})
  target_link_libraries(espalier_${name} PUBLIC espalier_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(espalier_${name} REUSE_FROM ${arg_HEADERS}_headers)
endfunction()

# espalier_link_whole(<target> <name>...) keeps all of each espalier_<name> in the target, used or not.
function(espalier_link_whole target)
  list(TRANSFORM ARGN PREPEND espalier_)
  list(JOIN ARGN , libraries)
  set_target_properties(${target} PROPERTIES LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,${libraries})
endfunction()

# espalier_program(<name> <sources>...) defines a program that can load the LibTorch module. The module has no copy
# of the layers below it, so the program exports them.
function(espalier_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE espalier_service)
  espalier_link_whole(${name} core store process history data run script formats)
  target_link_options(${name} PRIVATE LINKER:--export-dynamic-symbol=*espalier*)
  add_dependencies(${name} espalier-torch)
endfunction()

# espalier_embed(<output> <text files>...) writes a C++ list of {"stem", "contents"} pairs.
function(espalier_embed output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  list(GET ARGN 0 first)
  cmake_path(GET first PARENT_PATH folder)
  foreach(path IN LISTS ARGN)
    # A file is named by its path from the first file's folder, without its extension.
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${folder} OUTPUT_VARIABLE name)
    cmake_path(REMOVE_EXTENSION name)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
