"""How good is this move? The line counter, the value network, and the search.

The modules here are plain Python and NumPy. Where `compiled` has a twin, it has the same name.
"""
