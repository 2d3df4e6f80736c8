find_program(ESPALIER_LRELEASE NAMES lrelease lrelease-qt6 HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)

# The window looks for them beside itself.
set(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/translations)
file(GLOB sources CONFIGURE_DEPENDS espalier_*.ts)
set(compiled "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_custom_command(OUTPUT ${folder}/${name}.qm
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${ESPALIER_LRELEASE} -silent -nounfinished ${source} -qm ${folder}/${name}.qm
    DEPENDS ${source}
    VERBATIM)
  list(APPEND compiled ${folder}/${name}.qm)
endforeach()

add_custom_target(espalier_translations DEPENDS ${compiled})
add_dependencies(espalier espalier_translations)
