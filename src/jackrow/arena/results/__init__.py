"""What the games add up to, with its statistics and its text."""
