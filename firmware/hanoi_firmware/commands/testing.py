"""Commands that test the wiring and measure the board."""

from ..core import RefusalError
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..lights.colours import BLUE, GREEN, RED, WHITE
from ..protocol.blocks import BLOCK_MOVES
from .arguments import choice, number, serial_channel
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..modes.wiring_test import WiringTest
    from ..parts import Parts
    from ..protocol.channel import Channel

topic = Topic(repeatable=True)


def _wiring_test(parts: "Parts") -> "WiringTest":
    return parts.director.mode("test")  # pyright: ignore[reportReturnType]


@topic.command(
    "test", choice("PEG", PEG_NAMES), choice("COLOUR", ("red", "green", "blue", "white"))
)
def _test(parts: "Parts", peg: int, colour: int) -> None:
    _wiring_test(parts).light_tower(peg, (RED, GREEN, BLUE, WHITE)[colour])


@topic.command("test off")
def _end_test(parts: "Parts") -> None:
    _wiring_test(parts).end()


@topic.command("bench solver", serial_channel, number("N", 1, MAX_DISKS))
def _bench_solver(parts: "Parts", channel: "Channel", disks: int) -> str:
    from ..core.bulk import BulkSolver
    from ..selftest.bench import time_solver

    buffer = channel.jobs.borrow("bench solver", BLOCK_MOVES // 2)
    return words(time_solver(parts.hardware.meter, BulkSolver(), disks, buffer))


@topic.command("bench loop", serial_channel)
def _bench_loop(parts: "Parts", channel: "Channel") -> None:
    from ..selftest.bench import LoopProbe

    channel.jobs.start(LoopProbe(parts.hardware.meter, parts.display))


@topic.command("bench result", serial_channel)
def _bench_result(parts: "Parts", channel: "Channel") -> str:
    probe = channel.jobs.use("bench")
    if not probe:
        raise RefusalError("type bench loop first, and bench result within 15 seconds")
    return words(probe.result())
