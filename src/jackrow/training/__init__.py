"""Trains the value networks by self-play. `jackrow train` is the way in."""
