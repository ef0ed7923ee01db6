"""Standard input, with the same allowances as a file."""

import io
import sys
from collections.abc import Iterator

from jackrow.records.errors import ReadError
from jackrow.records.lines import MAX_BYTES, encoding_of


def input_lines() -> Iterator[str]:
    """Yields each line of input as soon as it arrives, so that a program can answer what it is shown."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        encoding = stream.encoding
        if not stream.isatty() and isinstance(stream.buffer, io.BufferedReader):
            encoding = encoding_of(stream.buffer.peek())
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    while line := stream.readline(MAX_BYTES + 1):
        if len(line.encode(errors="replace")) > MAX_BYTES:
            raise ReadError("standard input", None, "too_large")
        yield line.lstrip("\ufeff")
