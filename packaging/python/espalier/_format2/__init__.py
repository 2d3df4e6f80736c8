"""The present format of a script's checkpoints, in which the tracked objects are a graph."""
