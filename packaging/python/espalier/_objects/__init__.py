"""What the client knows of a script's objects and code, whether they are tracked or not."""
