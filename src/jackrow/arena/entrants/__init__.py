"""Who takes part, and the copy of each that plays."""
