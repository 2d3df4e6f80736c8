# Compares many runs. selection.h picks runs by a filter, variation.h finds the settings in which they differ, and
# groups.h puts runs that differ only in chosen ways together. results.h gives each Group the statistics of one metric,
# and a TextTable writes those, or any other rows, for a spreadsheet or a paper.
# The module starts no threads and writes nothing. Each call runs on its caller's thread, with the caller's Workspace.

espalier_library(study PUBLIC espalier_sweep espalier_formats)
