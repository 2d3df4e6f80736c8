# Trains many runs over a space of settings. A SweepDefinition holds the recipe, the method and the Space. planSweep()
# checks it, and openSweep() records it as a Sweep whose Members each get a point in the space and become a run.
# runSweep() has a Crew launch the members, in one of two ways. generations.h trains them in step, ranks them as
# Standings, and for halving and pbt makes a Selection that ends some and clones others. bayes.h adds one member at a
# time, at the point that tpe.h proposes. All progress is in the catalog, so a killed sweep can go on. runSweep()
# blocks its caller's thread, which needs a Workspace of its own. The runs train on the threads of a run::Queue, which
# sweeps can share, or as Slurm jobs, for which runSweep() starts a JobMonitor thread. Other threads and processes stop
# a sweep through the catalog, with requestSweepStop().

espalier_library(sweep PUBLIC espalier_jobs PRIVATE nlohmann_json::nlohmann_json)
