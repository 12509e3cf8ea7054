"""A virtual board on a Raspberry Pi computer, lighting a real strip."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from hanoi.errors import InputError
from hanoi.protocol.link import Link
from hanoi.simulators.pi_strip import PiStrip, pin_named
from hanoi.simulators.virtual import VirtualBoard


@contextmanager
def light_strip(board: Link, gpio: int) -> Iterator[None]:
    if not isinstance(board, VirtualBoard) or len(board.strips.wires) != 1:
        raise InputError(
            "A Raspberry Pi drives one wire, from the virtual board. Use --port virtual, and a "
            '--config with layout = "chain" or "matrix".'
        )
    order = board.device.settings["leds"]["order"]
    count = len(board.strips.wires[0]) // len(order)
    with closing(PiStrip(pin_named(gpio), count, order)) as strip:
        board.strips.on_frame = strip.show
        yield
