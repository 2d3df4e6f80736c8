# A .deb and an archive of each of the groups base and cuda. packaging/package drives this.

set(CPACK_GENERATOR DEB TZST)
set(CPACK_PACKAGE_NAME espalier)
set(CPACK_PACKAGE_CONTACT "The Espalier project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "version control for training")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageOptions.cmake)

# Both archives unpack into the same folder.
set(CPACK_PACKAGE_FILE_NAME espalier-${PROJECT_VERSION})
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_ARCHIVE_BASE_FILE_NAME espalier-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_ARCHIVE_CUDA_FILE_NAME espalier-cuda-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_BASE_PACKAGE_NAME espalier)
set(CPACK_DEBIAN_BASE_DESCRIPTION "A desktop app and a command line that train, plot live, save checkpoints,
and resume or fork from any of them, bit for bit. It includes LibTorch.")
set(CPACK_DEBIAN_BASE_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_BASE_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/linux/prerm)
set(CPACK_DEBIAN_BASE_PACKAGE_RECOMMENDS "python3, bash-completion, libhdf5-103-1")
set(CPACK_DEBIAN_BASE_PACKAGE_SUGGESTS "espalier-cuda, dataset-fashion-mnist")
if(ESPALIER_DESKTOP)
  set(CPACK_DEBIAN_BASE_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter")
  string(APPEND CPACK_DEBIAN_BASE_PACKAGE_RECOMMENDS ", qt6-translations-l10n, fonts-noto-cjk")
endif()

# It does not depend on a driver, which many install without apt.
set(CPACK_DEBIAN_CUDA_PACKAGE_NAME espalier-cuda)
set(CPACK_DEBIAN_CUDA_DESCRIPTION "The part of Espalier that trains on NVIDIA GPUs, with the CUDA 13 libraries
that it needs. It is loaded only where there is a driver.")
set(CPACK_DEBIAN_CUDA_PACKAGE_DEPENDS "espalier (= ${PROJECT_VERSION}), zlib1g")

include(CPack)
cpack_add_component(programs GROUP base)
cpack_add_component(libtorch GROUP base)
if(espalier_with_cuda)
  cpack_add_component(cuda-module GROUP cuda)
  cpack_add_component(cuda-libraries GROUP cuda)
endif()
