"""Where the server listens, and how other devices find it."""
