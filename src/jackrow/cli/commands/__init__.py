"""One module for each command, with a function named `command`.

Every module is imported at each start, so each imports what is slow inside its function.
"""
