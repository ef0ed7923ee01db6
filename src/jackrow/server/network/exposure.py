"""Who can reach this process, and by which address. Its owner can change both."""

from jackrow.server.api.network import Network
from jackrow.server.network import addresses, ports
from jackrow.server.network.addresses import EVERYWHERE, LOOPBACK
from jackrow.server.network.listeners import Listeners
from jackrow.server.options import Options
from jackrow.tables.refusals import Refusal


class Exposure:
    def __init__(self, options: Options) -> None:
        self.listeners: Listeners | None = None
        """The listening sockets, which are set once the process listens."""
        self.picked: str | None = None
        self._host = options.host
        self._can_change = options.host in (LOOPBACK, EVERYWHERE) and not options.public_url

    @property
    def host(self) -> str:
        if self._can_change and self.listeners:
            return EVERYWHERE if self.listeners.is_open else LOOPBACK
        return self._host

    def shared(self) -> dict[str, str]:
        """The addresses for other devices and their adapters, with the one for links first."""
        found = addresses.shared(self.host)
        return dict(sorted(found.items(), key=lambda item: item[0] != self.picked))

    def site_for_others(self, asked_as: str, port: int) -> str | None:
        shared = next(iter(self.shared()), None)
        is_only_ours = addresses.is_loopback(asked_as) or addresses.is_everywhere(asked_as)
        return (
            addresses.http_address(shared, port)
            if shared and (shared == self.picked or is_only_ours)
            else None
        )

    def view(self) -> Network:
        return {
            "can_change": self._can_change,
            "is_open": not addresses.is_loopback(self.host),
            "addresses": [{"address": address, "adapter": name} for address, name in self.shared().items()],
            "visited": bool(self.listeners and self.listeners.visited),
        }

    async def set_open(self, wanted: bool) -> None:
        if not (self._can_change and self.listeners):
            raise Refusal("network_fixed")
        try:
            await self.listeners.set_open(wanted)
        except OSError as error:
            raise Refusal("cant_listen", cause=ports.cause_of(error)) from None

    def pick(self, address: str) -> None:
        if not self._can_change:
            raise Refusal("network_fixed")
        if address not in addresses.shared(EVERYWHERE):
            raise Refusal("no_address", address=address)
        self.picked = address
