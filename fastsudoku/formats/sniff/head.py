"""The start of an input, which is all that a sniffer sees."""

from __future__ import annotations

from functools import cached_property

from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.streams import Stream


class HeadTooShort(Exception):
    """Makes sniffing start again with a longer head."""


class Head:
    """The first bytes of an input, with the user's options."""

    def __init__(self, stream: Stream, options: ReadOptions) -> None:
        self.stream, self.name, self.data = stream, stream.name, stream.ahead
        self.options = options
        self.is_final = stream.ended or len(self.data) > 1 << 20  # no longer head will be offered

    @cached_property
    def whole_lines(self) -> bytes:
        data = self.data
        return data if self.stream.ended else data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]

    @cached_property
    def lines(self) -> list[str]:
        """The whole lines of a text, without their endings."""
        return [line.decode(errors="replace") for line in self.whole_lines.splitlines()]

    def need_more(self) -> None:
        """Asks for a longer head by raising HeadTooShort. Returns only if no longer one can be had.

        A slow pipe gets no answers while a sniffer waits for more.
        """
        if not self.is_final:
            raise HeadTooShort
