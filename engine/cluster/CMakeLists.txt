espalier_library(cluster
  SOURCES collection.cpp counterparts.cpp excerpt.cpp graft_runs.cpp graft_sweeps.cpp intake.cpp job.cpp
          job_folder.cpp place.cpp publisher.cpp shelf.cpp slurm.cpp submission.cpp sync.cpp
  PUBLIC espalier_script)
