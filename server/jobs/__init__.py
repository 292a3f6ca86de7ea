"""Long work, done in other processes: there it can be stopped, and gives way to play."""
