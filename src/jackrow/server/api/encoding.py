"""JSON for the answers that every move sends. Each reader's is put together from parts that all share."""

import json

# Pydantic's encoder is several times slower on cards and spaces, since they are subclasses of str.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def members(view: object) -> str:
    """A JSON object without its braces."""
    return encode(view)[1:-1]
