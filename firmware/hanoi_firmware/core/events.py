"""Tells listeners, such as the buzzer and the serial port, what has just happened.

An event is two small integers, a kind and a value, so that emitting one allocates nothing.
"""

from micropython import const

from .counts import COUNT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Listener(Protocol):
        def on_event(self, kind: int, value: int) -> None:
            """Called from the loop, so it may neither allocate nor wait."""


MOVED = const(0)  # value: the move
TOOK_BACK = const(1)  # value: the move that undid the last one
SOLVED = const(2)  # the show has reached its end
WON = const(3)  # value: the score, a fraction that is WHOLE only for a perfect game
PRESSED = const(4)  # value: the peg whose button went down
REFUSED = const(5)  # value: the peg
SET_UP = const(6)  # the LEDs have jumped to another puzzle or position, without a move


class Events:
    def __init__(self) -> None:
        self.count = bytearray(COUNT_BYTES)  # with MOVED and TOOK_BACK: the moves made so far
        self.listeners: list[Listener] = []

    def emit(self, kind: int, value: int = 0) -> None:
        for listener in self.listeners:
            listener.on_event(kind, value)
