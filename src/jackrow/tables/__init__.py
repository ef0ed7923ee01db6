"""Who may do what at a table, and when. It knows no HTTP or SQL, and reads no clock."""
