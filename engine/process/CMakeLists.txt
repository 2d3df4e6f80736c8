# Starting other programs, and catching the signals that stop this one. A Command is a program with its arguments,
# folder and environment variables, and never passes through a shell. spawn() starts a Command in a session of its own.
# Child builds on spawn(): it adds a private socket, passes on the output, and kills the process group when it is
# destroyed.
# A FileLock makes processes take turns, and Ctrl-Z waits until no such lock is held.
# This module starts no threads. A Child is for one thread at a time, and its output callback runs on that thread,
# inside wait(). The stop signals only set an atomic flag, which any thread may read.

espalier_library(process PUBLIC espalier_store)
