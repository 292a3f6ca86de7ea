"""An embedded Postgres, run as a child process."""
