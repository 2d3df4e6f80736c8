# The interface of an Executor, which carries out launches as jobs on other machines, and the records that a job and its
# workspace exchange. An executor keeps its state in the catalog, so one object serves all threads.

espalier_library(executors PUBLIC espalier_sync)
