"""Backing up, checking, rescuing and restoring. A copy of either kind of database is a SQLite file."""
