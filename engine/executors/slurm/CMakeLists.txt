# Trains a run as a Slurm job. The workspace and the job exchange data only through a JobFolder on a shared disk. The
# executor writes the JobSpec there and calls sbatch as a SlurmPlace directs. On the node, each attempt of the job
# trains in a private workspace, and a Publisher writes JobUpdates and puts checkpoints in the JobChunkStore. In the
# user's workspace, collectJobs() ingests the updates, passes on Requests, and asks Slurm how the jobs stand. Calls
# block the caller's thread, and each object serves one thread. A file lock admits one collector at a time. A job
# publishes on its main thread, trains through a run::Queue, and has one more thread that stops the run when a signal or
# a request comes.

espalier_library(slurm PUBLIC espalier_executors)
