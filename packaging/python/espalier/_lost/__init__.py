"""The check for state that a script does not track, and that a resume therefore loses."""
