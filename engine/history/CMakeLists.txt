# A Workspace is a folder with a SQLite Catalog and the packs of checkpoint data. A Run points to its head Segment, and
# each segment starts from fresh weights or from a Checkpoint of its parent segment. The chain back to step 0 is the
# run's Lineage, along which metrics, pictures and checkpoints are read. Retention decides which checkpoints keep their
# data, and a Lease protects one while it is used. Only this module writes runs, segments and checkpoints.
# The module starts no threads. A Workspace and its Catalog are for one thread at a time; connect() makes a handle for
# another thread, and the runs' writer threads share a CommitGroup. Several processes may use one workspace at once.

espalier_library(history
  PUBLIC espalier_store
  PRIVATE espalier_process ${SQLITECPP_LIBRARY} SQLite Threads::Threads ${CMAKE_DL_LIBS})
