# Qt widgets that show plain values, and know nothing of a workspace. A PlotGrid has a MetricPlot for each PlotData in
# view, and a Timeline has a Lane for each run. They share one PlotViewport for the range, the cursor and the runs under
# the pointer, and so do the plots of settings against scores in study/. A Figure is a plot for a file. A SettingsForm
# makes editors from the declarations of settings, and an EpisodeView draws an Episode. media/ shows logged pictures,
# videos and distributions, views/ has the comparison table, the run list's rows, the text view and the welcome page,
# and style/ has the Theme. Widgets are used only on the GUI thread. Plain values such as PlotData, Lane and Comparison
# may be built on any thread. The module starts one thread, on which all MetricPlots render a Drawing from a copy of
# their data.

set(CMAKE_AUTOMOC ON)
espalier_library(widgets HEADERS qt PUBLIC espalier_core Qt6::Widgets PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(espalier_widgets PUBLIC QT_NO_KEYWORDS)
qt_add_resources(espalier_widgets style PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style.qss ${PROJECT_SOURCE_DIR}/resources/tick.xpm)
# QCustomPlot's header is written with Qt's keywords.
set_source_files_properties(plot/chart.cpp PROPERTIES COMPILE_OPTIONS -UQT_NO_KEYWORDS SKIP_PRECOMPILE_HEADERS ON)
