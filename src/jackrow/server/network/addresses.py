"""The names and addresses at which this server can be reached. Nothing here makes a connection."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Nobody can register these, so no other site can point one at this computer.
_HOME_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "virtual",
    "vbox",
    "vmnet",
    "tun",
    "tap",
    "wg",
)


def is_home_name(name: str) -> bool:
    if "." not in name or name.endswith(_HOME_ENDINGS):
        return True
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def shared_names(host: str) -> list[str]:
    """What other devices can call a server that listens on `host`, the likeliest first."""
    if not is_everywhere(host):
        return [] if is_loopback(host) else [host]
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                is_usual_at_home = str(address).startswith("192.168.")
                found.append((is_virtual, not is_usual_at_home, not address.is_private, str(address)))
    return [name for *_, name in sorted(found)]


def http_address(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
