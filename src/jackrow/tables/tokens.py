"""Tokens, which are kept only as hashes, and table codes."""

import hashlib
import re
import secrets

# No vowels, so no words; and of letters that sound alike across a room (M and N, B and V, T and D), one.
_CODE_LETTERS = "BCFGHJKLMPQRSTWXZ"
_CODE_LENGTH = 6


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hash_token(token: str) -> str:
    """A token is 256 random bits, so a plain hash can't be searched and needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """The code as it is stored, or None if it can't be one."""
    code = re.sub("[ -]", "", typed).upper()
    return code if re.fullmatch("[A-Z]{1,16}", code) else None
