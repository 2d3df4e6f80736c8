# Plans and trains runs. In api/, a TrainerType describes a way of learning and makes a Trainer, which keeps all its
# state in a StateRegistry; a Registry holds the types and the devices. plan/ checks a start, a fork or a resume and
# returns a Launch. In queue/, a Queue opens the Launch as a segment and enters it in the Ledger, which all of the
# user's processes share. Once its devices have room, loop/ trains it. reproduce/
# trains recorded steps again, and evaluates checkpoints. Planning and reproducing run on the caller's thread, with the
# caller's Workspace. The Queue gives each run a training thread, which alone uses the Trainer, and each run's Writer
# starts a second thread that commits metrics and stores checkpoints. A Queue, the Devices and a const Registry are safe
# to share between threads. In alerts/, the Queue's Patrol has a Watchdog look at each training run, on one more thread.

espalier_library(run PUBLIC espalier_history espalier_process PRIVATE espalier_data)
