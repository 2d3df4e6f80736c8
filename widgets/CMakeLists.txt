set(CMAKE_AUTOMOC ON)
espalier_library(widgets
  SOURCES chart.cpp compare_table.cpp controls.cpp curve.cpp dialogs.cpp drawing.cpp episode_view.cpp format.cpp
          job_dialog.cpp lane.cpp metric_plot.cpp plot_grid.cpp predictions.cpp readout.cpp run_delegate.cpp scatter.cpp scenes.cpp
          schedule_preview.cpp
          settings_form.cpp step_axis.cpp text_view.cpp theme.cpp timeline.cpp timeline_marks.cpp viewfinder.cpp
          welcome.cpp
  PUBLIC espalier_core Qt6::Widgets
  PRIVATE QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(espalier_widgets PUBLIC QT_NO_KEYWORDS)
qt_add_resources(espalier_widgets style PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style.qss ${PROJECT_SOURCE_DIR}/resources/tick.xpm)
# QCustomPlot's header is written with Qt's keywords.
set_source_files_properties(chart.cpp PROPERTIES COMPILE_OPTIONS -UQT_NO_KEYWORDS)
