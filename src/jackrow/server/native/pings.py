"""When a socket is pinged. With thousands open, uvicorn's own timing costs a tenth of all the work."""

import math

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_STEP = 0.5
"""The seconds that pings' times are rounded to, so that one waking of the loop serves many."""


class SparingPings(WebSocketsSansIOProtocol):
    """Pings only after a silence. A dead socket is still noticed as soon after it was last heard from."""

    _heard_at = -math.inf

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        super().data_received(data)

    def schedule_ping(self) -> None:
        self.ping_timer = self.loop.call_at(self._ping_due(), self._ping_if_silent)

    def _ping_due(self) -> float:
        assert self.ping_interval
        return (self._heard_at + self.ping_interval) // _STEP * _STEP

    def _ping_if_silent(self) -> None:
        # A client that talks but does not read has to be found out too.
        if self.writable.is_set() and self._ping_due() > self.loop.time() + _STEP / 2:
            self.schedule_ping()
        else:
            self.send_keepalive_ping()
