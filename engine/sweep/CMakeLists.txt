# Trains many runs over a space of settings. A SweepDefinition holds the recipe, the method and the Space. planSweep()
# checks it, and openSweep() records it as a Sweep whose Members each get a point in the space and become a run.
# runSweep() trains one generation at a time and ranks the members as Standings. For halving and pbt, a Selection then
# ends some members, and pbt clones others. All progress is in the catalog, so a killed sweep can go on. runSweep()
# blocks its caller's thread, which needs a Workspace of its own. The runs train on the threads of a run::Queue, which
# sweeps can share, or as Slurm jobs, for which runSweep() starts a JobMonitor thread. Other threads and processes stop
# a sweep through the catalog, with requestSweepStop().

espalier_library(sweep PUBLIC espalier_jobs PRIVATE nlohmann_json::nlohmann_json)
