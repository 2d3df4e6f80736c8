# The desktop program. Application opens a MainWindow for each workspace. The window sends its Focus (what it is looking
# at) to its EngineClient, gets back an immutable WorkspaceView, and hands that to its Workbench. Controllers such as
# Launcher, Operations and RunEditController turn Actions into jobs, which EngineClient runs on a service::Session.
# Widgets and controllers live on the GUI thread. Each EngineClient starts a thread on which ViewReader reads views, one
# thread for quick jobs and a pool for slow ones, and owns the run::Queue that trains. The reader and each job have a
# connection of their own to the workspace, and their results are posted to the GUI thread. Views and the Trash are safe
# to share between threads.

set(CMAKE_AUTOMOC ON)
espalier_library(desktop HEADERS qt EXCEPT ^main.cpp
  PUBLIC espalier_service espalier_widgets
  PRIVATE Qt6::DBus)
qt_add_resources(espalier_desktop icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/espalier.svg)
qt_add_resources(espalier_desktop entry PREFIX / BASE ${PROJECT_SOURCE_DIR}/packaging/linux
  FILES ${PROJECT_SOURCE_DIR}/packaging/linux/espalier.desktop)

espalier_program(espalier main.cpp)
target_link_libraries(espalier PRIVATE espalier_desktop)
# The window needs espalier-cli, which is also the background process.
add_dependencies(espalier espalier-cli)
