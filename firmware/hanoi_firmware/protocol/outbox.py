"""The queue of text for the host.

If the host stops reading, the queue fills up and the board carries on. A reply or an event that
does not fit is dropped whole, never in part.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Writer(Protocol):
        """The one method of a hardware.Port that text needs."""

        def write(self, data: bytearray, start: int, end: int) -> int: ...


_REPLY_BACKLOG = const(2560)
# Events are dropped once this many bytes are queued. It is small, so that a reply always has room
# and is not kept waiting.
_EVENT_BACKLOG = const(128)


class Outbox:
    def __init__(self, port: "Writer") -> None:
        self.end = 0  # the index at which the queued text ends; 0 if there is none
        self.takes_events = True  # as the `events` command has set it
        self.muted = False  # True during a stream of moves, when events are not sent
        self._port = port
        self._text = bytearray(2 * _EVENT_BACKLOG)
        self._sent = 0

    def drain(self) -> bool:
        """Send what the host will take. False if that is nothing."""
        before = self._sent
        self._sent = sent = self._port.write(self._text, before, self.end)
        if sent == self.end:
            self._sent = self.end = 0
        return sent > before

    def takes_replies(self) -> bool:
        return self.end <= _REPLY_BACKLOG

    def put_reply(self, line: bytes) -> None:
        """The queue grows to hold the line, so this allocates."""
        end = self.end + len(line)
        if end > len(self._text):
            text = bytearray(end + _EVENT_BACKLOG)
            text[: self.end] = memoryview(self._text)[: self.end]
            self._text = text
        self._text[self.end : end] = line
        self.end = end

    def shrink(self) -> None:
        """Give back the room that a long reply took. This allocates."""
        if not self.end and len(self._text) > 2 * _EVENT_BACKLOG:
            self._text = bytearray(2 * _EVENT_BACKLOG)

    def wants_event(self) -> bool:
        return self.takes_events and not self.muted and self.end <= _EVENT_BACKLOG

    def put_event(self, line: bytearray, length: int) -> None:
        for index in range(length):
            self._text[self.end + index] = line[index]
        self.end += length
