"""Everything that is kept: one SQLite file of records, and the history of their changes."""
