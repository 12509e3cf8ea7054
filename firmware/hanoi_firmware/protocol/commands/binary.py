"""Commands for programs, which answer in binary blocks."""

import json

from ... import LONGEST_STREAM_MOVES
from ...core import RefusalError
from ...core.counts import to_count
from ..arguments import LARGEST_COUNT, number, puzzle, tag
from .registry import command, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.puzzle import Puzzle
    from ..parts import Parts


@command(
    "stream",
    "K COUNT PUZZLE",
    "moves in binary, for programs",
    tag,
    number("K", 0, LARGEST_COUNT),
    number("COUNT", 0, LONGEST_STREAM_MOVES),
    puzzle,
)
def _stream(parts: "Parts", its_tag: int, made: int, moves: int, chosen: "Puzzle") -> None:
    total = chosen.total()
    if made > total:
        raise RefusalError(f"K must be at most {total}")
    chosen.load(parts.stream.solver)
    parts.stream.solver.seek(to_count(made))
    parts.stream.start(its_tag, moves)


@command("view", "", "status and pixels, for programs", tag)
def _view(parts: "Parts", its_tag: int) -> None:
    status = words(parts.report()).encode()
    parts.stream.send_data(b"V", its_tag, status + b"\n" + parts.display.canvas.rgb_bytes())


@command("config", "", "the settings in use, for programs", tag)
def _config(parts: "Parts", its_tag: int) -> None:
    parts.stream.send_data(b"C", its_tag, json.dumps(parts.settings).encode())


@command("wires", "FROM", "the bytes last sent to the LEDs", tag, number("FROM", 0, 8000))
def _wires(parts: "Parts", its_tag: int, first_byte: int) -> None:
    """A frame can be longer than a block, so FROM 0 takes a copy for the later blocks."""
    if first_byte == 0:
        parts.wires_copy = bytearray().join(parts.hardware.strips.wires)
    copy = parts.wires_copy
    parts.stream.send_data(b"W", its_tag, memoryview(copy)[first_byte:], len(copy))
