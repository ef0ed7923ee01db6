"""The rules of the game, on the standard library alone. `jackrow` exports what is public."""
