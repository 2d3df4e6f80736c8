# The list of executors, and the operations on jobs that do not care which executor has them. Calls block the caller's
# thread. A JobMonitor collects the jobs' results on a thread and a connection of its own.

espalier_library(jobs PUBLIC espalier_slurm espalier_ssh)
