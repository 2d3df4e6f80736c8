# Export and import. exportFormats() is the table of formats, and exportTo() runs one of them. A format writes either
# one checkpoint (weights/, bundle/) or the records of a lineage (CSV, TensorBoard, pictures, a script's source).
# importBundle() adds a checkpoint with its lineage to a workspace, and importLogs() adds other tools' runs, which can
# only be viewed. runLog() describes a run as text.
# This module starts no threads and has no mutable globals. Each call blocks the calling thread, which needs its own
# Workspace handle. A checkpoint that is being exported is leased, so its run may go on training.

espalier_library(formats PUBLIC espalier_script PRIVATE nlohmann_json::nlohmann_json ${SQLITECPP_LIBRARY} SQLite
  ${YAML_LIBRARY} ${ZLIB_LIBRARY})
