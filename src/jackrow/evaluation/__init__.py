"""How good is this move? The line counter, the value network, and the search.

The modules here are plain Python and NumPy. Each one in `compiled` is named like its plain twin.
"""
