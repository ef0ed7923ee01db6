"""What a request must pass, and how it is refused."""
