"""A computer with made-up network adapters."""

import json
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import psutil

WIFI = ["Wi-Fi", "10.0.0.7/24", True]
VPN = ["utun3", "192.168.77.2/24", True]
UNPLUGGED = ["Ethernet", "192.168.0.5/24", False]


def make_up(listed, replace=setattr):
    """`listed()` gives each adapter's name, its address and whether it is plugged in."""

    def adapter(name, network, _):
        address, prefix = network.split("/")
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)])

    def addresses():
        return {name: [SimpleNamespace(address=network.split("/")[0])] for name, network, _ in listed()}

    replace(ifaddr, "get_adapters", lambda: [adapter(*each) for each in listed()])
    replace(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=up) for name, _, up in listed()})
    replace(psutil, "net_if_addrs", addresses)


class Adapters:
    """`prefix` is for a `Server`, which sees each later `plug` too."""

    def __init__(self, folder, *adapters):
        self._file = folder / "adapters.json"
        self.prefix = (sys.executable, "-P", __file__, str(self._file))
        self.plug(*adapters)

    def plug(self, *adapters):
        draft = self._file.with_suffix(".new")
        draft.write_text(json.dumps(adapters))
        draft.replace(self._file)


if __name__ == "__main__":
    _, file, _python, _m, *sys.argv = sys.argv
    make_up(lambda: json.loads(Path(file).read_text()))
    runpy.run_module("jackrow", run_name="__main__")
