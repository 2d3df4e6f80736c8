"""Makes a framework's loop the loop of a run, and takes what the script logs through frameworks and writers.

Each driver saves and restores at one place in its framework's loop, and lets none of the framework's own logic for
restarts run. Nothing here imports a framework: each module hooks its framework when the script imports it.
"""
