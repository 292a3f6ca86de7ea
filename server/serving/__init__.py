"""Running the application as a process on a port."""
