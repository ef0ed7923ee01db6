"""Where the server may post. A subscription's address comes from a client, who must not aim it elsewhere."""

import re
from collections.abc import Collection

KNOWN = (
    "fcm.googleapis.com",  # Chrome, Samsung Internet, Opera and Brave
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)
_HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[1-9][0-9]{0,4})?"
# So narrow that no two parsers can disagree about its host.
_ENDPOINT = re.compile(rf"https://({_HOST})/[A-Za-z0-9._~%/?:@!$&'()*+,;=-]*")


def read_hosts(typed: list[str]) -> tuple[str, ...]:
    hosts = " ".join(typed).replace(",", " ").lower().split()
    for host in hosts:
        if not re.fullmatch(_HOST, host) or int(host.partition(":")[2] or 0) > 65_535:
            raise ValueError(f"--push-host takes HOST or HOST:PORT, as in push.example.org, not {host!r}")
    return tuple(host.removesuffix(":443") for host in hosts)


def allowed_host(endpoint: str, named: Collection[str]) -> str | None:
    """The endpoint's host and port, if that is a browser's push service or one that the operator named."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return None
    host = found[1].removesuffix(":443")
    is_known = any(host.endswith(each[1:]) if each[0] == "*" else host == each for each in KNOWN)
    return host if is_known or host in named else None
