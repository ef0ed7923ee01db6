"""The names and addresses at which this server can be reached. Nothing here makes a connection."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr
import psutil

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|bridge|veth|virbr|virtual|vbox|vmnet|vmware"
    r"|tun|tap|wg|vpn|ppp|ipsec|wireguard|tailscale|zerotier|^zt|^feth|nordlynx|hamachi",
    re.IGNORECASE,
)


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def is_everywhere(host: str) -> bool:
    return host in (EVERYWHERE, "::")


def shared(host: str) -> dict[str, str]:
    """Maps each address at which other devices reach a server on `host` to its adapter, likeliest first."""
    if not is_everywhere(host):
        return {} if is_loopback(host) else {host: ""}
    found, unplugged = [], _unplugged()
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if not isinstance(entry.ip, str) or entry.ip in unplugged:
                continue
            address = IPv4Address(entry.ip)
            if address.is_loopback or address.is_link_local:
                continue
            # Windows has two names: the device's, and one like "Wi-Fi".
            is_named_virtual = any(map(_VIRTUAL_ADAPTER.search, (adapter.nice_name, entry.nice_name)))
            has_no_neighbours = entry.network_prefix > 30
            is_usual_at_home = entry.ip.startswith("192.168.")
            doubts = (is_named_virtual or has_no_neighbours, not is_usual_at_home, not address.is_private)
            found.append((doubts, entry.ip, entry.nice_name))
    return {address: name for _, address, name in sorted(found)}


def _unplugged() -> set[str]:
    """The addresses of adapters that are down. An adapter keeps its address when its cable is out."""
    try:
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        return {each.address for name, all_ in psutil.net_if_addrs().items() if name in down for each in all_}
    except OSError:
        return set()


def http_address(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
