"""What an operator can set."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import URL

from jackrow.tables.timers import Delays
from jackrow.tables.tokens import new_token


@dataclass(frozen=True, kw_only=True)
class Options:
    database: URL
    host: str
    public_url: str | None = None
    """Where players reach the server: a scheme and a host, with no slash at the end."""
    trusted_proxies: tuple[str, ...] = ()
    owner_secret: str = field(default_factory=new_token, repr=False)
    invite_only: bool = False
    push_hosts: tuple[str, ...] = ()
    rate_limit: bool = True
    delays: Delays
    max_tables: int
    retention_days: float | None = None
    own_bots: Mapping[str, str] = field(default_factory=dict)
    """The operator's bots, from the name that players see to what `load_bot` takes."""
