"""The `jackrow` command: arguments in, text out."""
