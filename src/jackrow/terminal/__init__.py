"""`jackrow play`: a table in the terminal. The command is its only public part."""

__all__: list[str] = []
