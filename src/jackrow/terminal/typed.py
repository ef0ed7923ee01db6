"""Standard input, with the same allowances as a file."""

import io
import sys
from collections.abc import Iterator

from jackrow.records.errors import ReadError
from jackrow.records.lines import MAX_BYTES, decode, evident_encoding


def typed_lines() -> Iterator[str]:
    """Each line as soon as it arrives, so that a program can answer what it is shown."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        encoding = stream.encoding
        if not stream.isatty() and isinstance(stream.buffer, io.BufferedReader):
            encoding = evident_encoding(stream.buffer.peek(4)) or "utf-8"
        is_wide = encoding.startswith(("utf-16", "utf-32"))
        stream.reconfigure(
            encoding=encoding, errors="replace" if is_wide else "surrogateescape", newline=None
        )
    while line := stream.readline(MAX_BYTES + 1):
        data = line.encode(errors="surrogateescape")
        if len(data) > MAX_BYTES:
            raise ReadError("standard input", None, "too_large")
        yield decode(data)  # What is not UTF-8 is Windows-1252.
