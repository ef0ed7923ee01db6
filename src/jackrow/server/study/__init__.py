"""Thinking for requests: its queues, its processes, and what a player learns from reviews."""
