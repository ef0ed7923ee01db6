"""Mines the lessons' puzzles, and measures their advice."""
