"""The names that only a home network can give this computer."""

from ipaddress import ip_address

# Nobody can register these, so no other site can point one at this computer.
_HOME_ENDINGS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
# Routers give out these. Each is its maker's own, or under no real top-level domain.
_ROUTER_ENDINGS = (".fritz.box", ".speedport.ip", ".station", ".attlocal.net", ".mshome.net")


def is_home_name(name: str) -> bool:
    if "." not in name or name.endswith(_HOME_ENDINGS + _ROUTER_ENDINGS):
        return True
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
