"""The value network without Numba: its shape, its inputs, its file, and a plain NumPy statement of it."""
