"""Commands that test the wiring and measure the board."""

from ...core import RefusalError
from ...core.moves import MAX_DISKS, PEG_NAMES
from ...lights.colours import BLUE, GREEN, RED, WHITE
from ...modes.wiring_test import WiringTest
from ..arguments import choice, number
from ..blocks import BLOCK_MOVES
from .registry import command, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts


@command(
    "test",
    "PEG COLOUR",
    "light one tower",
    choice("PEG", PEG_NAMES),
    choice("COLOUR", ("red", "green", "blue", "white")),
)
def _test(parts: "Parts", peg: int, colour: int) -> None:
    parts.director.find(WiringTest).light_tower(peg, (RED, GREEN, BLUE, WHITE)[colour])


@command("test off", "", "end that test")
def _end_test(parts: "Parts") -> None:
    parts.director.find(WiringTest).end()


@command("bench solver", "N", "time the solver", number("N", 1, MAX_DISKS))
def _bench_solver(parts: "Parts", disks: int) -> str:
    from ...bench import time_solver

    return words(time_solver(parts.meter, disks, BLOCK_MOVES))


@command("bench loop", "", "time the next 60 frames")
def _bench_loop(parts: "Parts") -> None:
    from ...bench import LoopProbe

    parts.probe = LoopProbe(parts.meter)


@command("bench result", "", "what they took")
def _bench_result(parts: "Parts") -> str:
    if not parts.probe:
        raise RefusalError("type bench loop first")
    return words(parts.probe.result())
