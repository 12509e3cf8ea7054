"""Commands for programs, which answer in binary blocks."""

import json

import micropython

from .. import LONGEST_STREAM_MOVES
from ..core import RefusalError
from ..core.counts import to_count
from ..protocol.jobs import Job
from ..saving.record import seal
from .arguments import LARGEST_COUNT, number, optional, puzzle, serial_channel, tag
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..core.puzzle import Puzzle
    from ..defaults import Settings
    from ..parts import Parts
    from ..protocol.channel import Channel
    from ..protocol.jobs import Jobs
    from .topic import Result

topic = Topic(repeatable=True)


class _FrameCopy(Job):
    name = "wires"

    def __init__(self, wires: "Sequence[bytes | bytearray]", jobs: "Jobs") -> None:
        self.data = room = jobs.borrow(self.name, sum([len(wire) for wire in wires]))
        for wire in wires:
            room[: len(wire)] = wire
            room = room[len(wire) :]


@topic.command(
    "stream",
    serial_channel,
    tag,
    number("K", 0, LARGEST_COUNT),
    number("COUNT", 0, LONGEST_STREAM_MOVES),
    puzzle,
)
def _stream(
    parts: "Parts", channel: "Channel", its_tag: int, made: int, moves: int, chosen: "Puzzle"
) -> "Result":
    total = chosen.total()
    if made > total:
        raise RefusalError(f"K must be at most {total}")
    from ..core.bulk import BulkSolver

    yield
    # The stream has a solver of its own, so that it does not disturb the puzzle on the LEDs.
    solver = BulkSolver()
    chosen.load(solver)
    solver.seek(to_count(made))
    channel.open_sender().start_stream(its_tag, solver, moves)


@topic.command("view", serial_channel, tag)
def _view(parts: "Parts", channel: "Channel", its_tag: int) -> "Result":
    channel.open_sender()
    yield
    data = channel.open_sender().free_payload()
    if not data:
        return
    status = words(parts.report()).encode() + b"\n"
    canvas = parts.display.picture(parts.director.current.scene)
    data[: len(status)] = status
    _copy_as_rgb(data[len(status) :], canvas.pixels, canvas.count)
    channel.send_block(b"V", its_tag, data[: len(status) + 3 * canvas.count])


@micropython.viper
def _copy_as_rgb(target: object, buffer: object, count: int) -> object:
    data, pixels = ptr8(target), ptr32(buffer)  # pyright: ignore[reportArgumentType]
    for index in range(count):
        pixel = pixels[index]
        data[3 * index] = pixel >> 16
        data[3 * index + 1] = pixel >> 8 & 255
        data[3 * index + 2] = pixel & 255


@topic.command("config", serial_channel, tag, optional(number("FROM", 0, 100_000)))
def _config(parts: "Parts", channel: "Channel", its_tag: int, first_byte: int | None) -> None:
    """Send the settings as JSON, from `first_byte` on. The JSON is built a section at a time,
    because a nearly full heap may have no gap large enough for all of it."""
    data = channel.open_sender().free_payload()
    if not data:
        return
    length = used = 0
    for text in _json_pieces(parts.settings):
        piece = memoryview(text.encode())
        wanted = piece[max((first_byte or 0) - length, 0) :][: len(data) - used]
        data[used : used + len(wanted)] = wanted
        length, used = length + len(piece), used + len(wanted)
    channel.send_block(b"C", its_tag, data[:used], length)


def _json_pieces(settings: "Settings") -> "Iterator[str]":
    for index, (name, section) in enumerate(settings.items()):
        yield (", " if index else "{") + f'"{name}": '
        yield json.dumps(section)
    yield "}"


@topic.command("record", serial_channel, tag)
def _record(parts: "Parts", channel: "Channel", its_tag: int) -> None:
    channel.send_block(b"R", its_tag, seal(parts.saver.pack(), 0))


@topic.command("wires", serial_channel, tag, number("FROM", 0, 8000))
def _wires(parts: "Parts", channel: "Channel", its_tag: int, first_byte: int) -> None:
    """Send the bytes that last went to the LEDs. They may not fit in one block, so a request from
    byte 0 copies them all, and later requests read from that copy."""
    if first_byte == 0:
        channel.jobs.end(_FrameCopy.name)
        channel.jobs.start(_FrameCopy(parts.hardware.strips.wires, channel.jobs))
    job = channel.jobs.use(_FrameCopy.name)
    copy = job.data if job else b""
    channel.send_block(b"W", its_tag, memoryview(copy)[first_byte:], len(copy))
