"""Everything that is kept in Postgres, and all of the SQL."""
