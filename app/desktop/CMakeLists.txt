set(CMAKE_AUTOMOC ON)
espalier_library(desktop
  SOURCES actions.cpp bridge.cpp curator.cpp curve_reader.cpp departure.cpp desktop.cpp episode_player.cpp gallery.cpp
          inspector.cpp language.cpp launch_dialog.cpp launcher.cpp main_window.cpp main_window_wiring.cpp
          menus.cpp notes_panel.cpp notification.cpp operations.cpp preferences.cpp presentation.cpp
          replayer.cpp run_index.cpp run_list.cpp run_panel.cpp shown_run.cpp side_by_side.cpp slurm_form.cpp
          sweep_board.cpp sweep_launcher.cpp trash.cpp view_reader.cpp
          watch_panel.cpp workbench.cpp
  PUBLIC espalier_export espalier_unattended espalier_widgets
  PRIVATE Qt6::DBus)

add_executable(espalier main.cpp)
target_link_libraries(espalier PRIVATE espalier_desktop espalier_trainers)
# It is the background process too.
add_dependencies(espalier espalier-cli)
