"""Tables as this process holds them: changing them, showing them, and what happens there by itself."""
