"""Players: their keys, names, lists of games, totals and notifications.

A function that takes a connection runs inside its caller's transaction.
"""
