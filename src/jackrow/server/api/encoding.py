"""JSON for the answers that every move sends. Each reader's is put together from parts that all share."""

import json

# Pydantic's encoder is several times slower on cards and spaces, since they are subclasses of str.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def merged(*objects: str) -> str:
    """One JSON object with the members of all these, of which none is empty."""
    return "{" + ",".join([text[1:-1] for text in objects]) + "}"
