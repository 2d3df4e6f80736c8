set(CMAKE_AUTOMOC ON)
espalier_library(desktop
  SOURCES actions.cpp bridge.cpp inspector.cpp launch_dialog.cpp launcher.cpp main_window.cpp operations.cpp presentation.cpp
          run_list.cpp view.cpp view_reader.cpp watch_panel.cpp
  PUBLIC espalier_export espalier_widgets)

add_executable(espalier main.cpp)
target_link_libraries(espalier PRIVATE espalier_desktop espalier_trainers)
