"""Playing a match's games, in the kernel or with a referee."""
