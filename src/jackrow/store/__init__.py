"""Tables in SQLite or PostgreSQL, and word of changes that other processes made."""
