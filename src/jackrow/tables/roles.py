"""What a player may do at a table."""

from typing import NamedTuple

from jackrow.tables.refusals import Refusal


class Role(NamedTuple):
    seat: int | None = None
    is_host: bool = False
    is_deputy: bool = False
    waiting: int | None = None
    """Their number among those who wait."""
    can_reclaim: int | None = None
    """The seat that is theirs, though they don't hold it."""
    player: str | None = None

    @property
    def has_place(self) -> bool:
        return self.is_host or self.seat is not None or self.waiting is not None

    def require_host(self) -> None:
        """Refuses all but the host and deputies. It guards the actions that keep the evening going."""
        if not self.is_host:
            raise self._refusal("host_only")

    def require_real_host(self) -> None:
        self.require_host()
        if self.is_deputy:
            raise Refusal("real_host_only")

    def require_seat(self) -> int:
        if self.seat is None:
            raise self._refusal("needs_seat")
        return self.seat

    def require_member(self) -> None:
        if self.seat is None:
            self.require_host()

    def require_charge_of(self, seat: int) -> None:
        if self.seat != seat:
            if not self.is_host:
                raise self._refusal("not_your_seat")
            self.require_real_host()

    def _refusal(self, reason: str) -> Refusal:
        return Refusal("needs_token" if self == ANONYMOUS else reason)


ANONYMOUS = Role()
