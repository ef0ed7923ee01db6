"""What the worker's JavaScript hands to Python."""

from typing import Any, Protocol

DATABASE = "/games.db"
"""The database's path in Pyodide's memory. `Browser` keeps it in step with the browser's storage."""


class Browser(Protocol):
    secret: str
    """This browser's own secret, from which its players' keys follow. It is in no saved file."""
    is_behind: bool
    """Whether another tab has said that it stored a change."""

    async def pull(self) -> bool:
        """Load the stored database into the file. Returns whether it differs from what this tab last saw."""

    async def push(self) -> str:
        """Store the file, and return `stored`; or else undo its changes, and return `behind` or `failed`."""

    async def unpack(self, part: str) -> None:
        """Make the modules of one of the site's archives importable."""

    async def kernel(self) -> Any:
        """The exports of the kernel's WebAssembly."""

    def memory_at(self, kernel: Any, start: int, size: int) -> Any:
        """A Uint8Array of the kernel's memory, which grows if it must."""

    def reload(self) -> None:
        """Have the page load again, since a later release has changed the database."""
