"""Bots in processes of their own, held to limits of time and memory. It contains accidents, not attacks."""
