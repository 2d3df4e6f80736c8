# The portable toolchain, which packaging/setup/toolchain.sh links as .deps/toolchain. No header or library of the
# system is used, so the programs run wherever glibc is 2.28 or later.

file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../../.deps/toolchain toolchain)
set(ESPALIER_TOOLCHAIN_DIR ${toolchain} CACHE PATH "The portable toolchain")
set(CMAKE_C_COMPILER ${ESPALIER_TOOLCHAIN_DIR}/bin/gcc)
set(CMAKE_CXX_COMPILER ${ESPALIER_TOOLCHAIN_DIR}/bin/g++)
set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})

set(CMAKE_PREFIX_PATH ${ESPALIER_TOOLCHAIN_DIR})
set(CMAKE_FIND_ROOT_PATH ${ESPALIER_TOOLCHAIN_DIR} ${ESPALIER_TOOLCHAIN_DIR}/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
