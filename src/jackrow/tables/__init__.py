"""Who may do what at a table, and when. Knows no HTTP or SQL, and is told the time."""
