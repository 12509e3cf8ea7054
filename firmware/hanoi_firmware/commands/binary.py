"""Commands for programs, which answer in binary blocks."""

import json

from .. import LONGEST_STREAM_MOVES
from ..core import RefusalError
from ..core.counts import to_count
from ..protocol.jobs import Job
from .arguments import LARGEST_COUNT, number, puzzle, serial_channel, tag
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..core.puzzle import Puzzle
    from ..parts import Parts
    from ..protocol.channel import Channel

topic = Topic()


class _FrameCopy(Job):
    name = "wires"

    def __init__(self, wires: "Sequence[bytes | bytearray]") -> None:
        self.data = bytearray().join(wires)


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
) -> None:
    total = chosen.total()
    if made > total:
        raise RefusalError(f"K must be at most {total}")
    chosen.load(channel.stream.solver)
    channel.stream.solver.seek(to_count(made))
    channel.stream.start(its_tag, moves)


@topic.command("view", serial_channel, tag)
def _view(parts: "Parts", channel: "Channel", its_tag: int) -> None:
    status = words(parts.report()).encode()
    channel.send_block(b"V", its_tag, status + b"\n" + parts.display.canvas.rgb_bytes())


@topic.command("config", serial_channel, tag)
def _config(parts: "Parts", channel: "Channel", its_tag: int) -> None:
    channel.send_block(b"C", its_tag, json.dumps(parts.settings).encode())


@topic.command("wires", serial_channel, tag, number("FROM", 0, 8000))
def _wires(parts: "Parts", channel: "Channel", its_tag: int, first_byte: int) -> None:
    """A frame can be longer than a block, so FROM 0 takes a copy for the later blocks."""
    if first_byte == 0:
        channel.jobs.end(_FrameCopy.name)
        channel.jobs.start(_FrameCopy(parts.hardware.strips.wires))
    job = channel.jobs.use(_FrameCopy.name)
    copy = job.data if job else b""
    channel.send_block(b"W", its_tag, memoryview(copy)[first_byte:], len(copy))
