# What is installed, and where. All paths are relative, so the tree can be moved as a whole.
#
# The components are programs and libtorch, which make the base package, and cuda-module and cuda-libraries.

# The programs look for their modules and the translations beside themselves, so bin has only links.
set(private lib/espalier)
set(shared share/espalier)
set(linux ${PROJECT_SOURCE_DIR}/packaging/linux)
set(client ${PROJECT_SOURCE_DIR}/packaging/python)

function(espalier_install_link target link)
  set(staged ${PROJECT_BINARY_DIR}/links/${link})
  cmake_path(GET staged PARENT_PATH staged_folder)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${staged_folder})
  file(CREATE_LINK ${target} ${staged} SYMBOLIC)
  install(FILES ${staged} DESTINATION ${folder} COMPONENT programs)
endfunction()

# A portable build takes its libraries along in the folder "runtime".
set(runtime "")
if(ESPALIER_TOOLCHAIN_DIR)
  set(runtime "$ORIGIN/runtime:")
endif()
# The wheel has no copy of LibTorch, and names another folder when it runs the install script.
install(CODE [[
  if(NOT ESPALIER_LIBTORCH_FOLDER)
    set(ESPALIER_LIBTORCH_FOLDER torch)
  endif()]] ALL_COMPONENTS)

# CMake's own way pads the path in the build tree with an empty entry, which would load libraries from the
# working folder. So the path is linked in with the build's folders too, and installing takes those away.
# It is an RPATH and no RUNPATH, so that another LibTorch or Qt on LD_LIBRARY_PATH does not replace ours.
function(espalier_install_binary target component)
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${runtime}$ORIGIN/torch;${torch_dir}/lib")
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  install(TARGETS ${target} DESTINATION ${private} COMPONENT ${component})
  install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${private}/$<TARGET_FILE_NAME:${target}>\"
                     NEW_RPATH \"${runtime}\$ORIGIN/\${ESPALIER_LIBTORCH_FOLDER}\")" COMPONENT ${component})
endfunction()

foreach(program IN ITEMS espalier-cli espalier)
  if(TARGET ${program})
    espalier_install_binary(${program} programs)
    espalier_install_link(../${private}/${program} bin/${program})
  endif()
endforeach()
espalier_install_binary(espalier-torch programs)

if(ESPALIER_DESKTOP)
  install(DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/translations DESTINATION ${private}
    COMPONENT programs OPTIONAL FILES_MATCHING PATTERN *.qm)
  install(FILES ${linux}/espalier.desktop DESTINATION share/applications COMPONENT programs)
  install(FILES ${linux}/org.espalier.Espalier.metainfo.xml DESTINATION share/metainfo COMPONENT programs)
  install(FILES resources/espalier.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT programs)
  espalier_install_link(espalier-cli share/bash-completion/completions/espalier)
endif()
install(FILES ${linux}/completion.bash DESTINATION share/bash-completion/completions RENAME espalier-cli
  COMPONENT programs)
install(DIRECTORY resources/recipes resources/examples DESTINATION ${shared} COMPONENT programs
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/espalier COMPONENT programs)
install(FILES README.md LICENSE DESTINATION share/doc/espalier COMPONENT programs)

if(ESPALIER_TOOLCHAIN_DIR)
  install(CODE "set(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${ESPALIER_TOOLCHAIN_DIR}/bin/python3\" -B -E
      \"${PROJECT_SOURCE_DIR}/packaging/bundle.py\" \"${ESPALIER_TOOLCHAIN_DIR}\" \"\${prefix}/${private}\"
      \"\${prefix}/share/doc/espalier/licences\")" COMPONENT programs)
endif()

# The client: for the system's Python, and as an archive for pip, which cannot build in a read-only folder.
file(GLOB_RECURSE client_files CONFIGURE_DEPENDS RELATIVE ${client} ${client}/espalier/*.py ${client}/espalier/py.typed)
list(TRANSFORM client_files PREPEND ${client}/ OUTPUT_VARIABLE client_paths)
add_custom_command(OUTPUT python-client.tar.gz
  COMMAND ${CMAKE_COMMAND} -E tar czf ${PROJECT_BINARY_DIR}/python-client.tar.gz pyproject.toml ${client_files}
  WORKING_DIRECTORY ${client} DEPENDS ${client}/pyproject.toml ${client_paths} VERBATIM)
add_custom_target(python-client ALL DEPENDS python-client.tar.gz)
install(DIRECTORY ${client}/espalier DESTINATION lib/python3/dist-packages COMPONENT programs
  FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/python-client.tar.gz DESTINATION ${shared} COMPONENT programs)

# A wheel keeps NVIDIA's libraries in folders beside its own. Each library also looks in the folder that it
# is in, so they all go into one. libtorch_cpu itself needs the CUDA runtime and CUPTI, even without a GPU.
cmake_path(GET torch_dir PARENT_PATH wheels)
file(GLOB libraries CONFIGURE_DEPENDS ${torch_dir}/lib/lib*.so* ${wheels}/nvidia/*/lib/lib*.so*)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  if(name MATCHES "${libraries_unused}")
    continue()
  elseif(name MATCHES "${libraries_for_cpu}")
    install(FILES ${library} DESTINATION ${private}/torch COMPONENT libtorch)
  elseif(espalier_with_cuda AND name MATCHES "${libraries_for_gpu}")
    install(FILES ${library} DESTINATION ${private}/torch COMPONENT cuda-libraries)
  endif()
endforeach()
if(espalier_with_cuda)
  espalier_install_binary(espalier-cuda cuda-module)
endif()

file(GLOB licences RELATIVE ${wheels} ${wheels}/torch-*.dist-info/licenses/* ${wheels}/nvidia_*.dist-info/licenses/*)
foreach(licence IN LISTS licences)
  string(REGEX MATCH "^[^-]+" wheel ${licence})
  install(FILES ${wheels}/${licence} DESTINATION share/doc/espalier/licences/${wheel} COMPONENT libtorch)
endforeach()
