"""Tokens, which are kept only as hashes, and table codes."""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator
from itertools import count

# No vowels, so no words; and of letters that sound alike across a room (M and N, B and V, T and D), one.
_CODE_LETTERS = "BCFGHJKLMPQRSTWXZ"
_CODE_LENGTH = 6


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_from(request_key: str, purpose: str) -> str:
    """Derives a token from a request's random key, so that a repeated request makes nothing twice."""
    digest = hmac.digest(request_key.encode(errors="replace"), purpose.encode(errors="replace"), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def hash_token(token: str) -> str:
    """Hashes a token for storing. A token is 256 random bits, so a plain hash needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def hash_at(code: str, token_hash: str) -> str:
    """What a token is stored under if another table had the same one, which schemas up to 0004 allowed."""
    return hash_token(f"{code} {token_hash}")


def codes_for(host_token_hash: str) -> Iterator[str]:
    """The codes to try for a new table. They follow from its token, so a repeated request finds its table."""
    for attempt in count():
        number = int(hash_token(f"{host_token_hash} {attempt}"), 16)
        yield "".join(
            _CODE_LETTERS[number // len(_CODE_LETTERS) ** place % len(_CODE_LETTERS)]
            for place in range(_CODE_LENGTH)
        )


def read_code(typed: str) -> str | None:
    """The code as it is stored, or None if it can't be one."""
    code = re.sub("[ -]", "", typed).upper()
    return code if re.fullmatch("[A-Z]{1,16}", code) else None
