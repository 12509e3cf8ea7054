"""Commands with which a host judges the real outputs, or a rehearsal of them."""

from micropython import const

from .arguments import LARGEST_COUNT, number, optional, puzzle, serial_channel, tag
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.puzzle import Puzzle
    from ..parts import Parts
    from ..protocol.channel import Channel
    from .arguments import Request

topic = Topic(repeatable=True)
_SAMPLE_FRAMES = const(61)  # about once a second
_read_offset = number("FROM", 0, LARGEST_COUNT)


def _read_script(request: "Request") -> str:
    return request.take("SCRIPT").upper()


@topic.command("journal on", serial_channel)
def _start_journal(parts: "Parts", channel: "Channel") -> str:
    channel.jobs.end("journal")
    from ..selftest.journal import Journal, room_for

    strips, pulses = parts.hardware.strips, parts.hardware.pulses
    try:
        data = room_for(2, strips)
    except MemoryError:
        data = room_for(1, strips)  # the host must then read more promptly
    journal = Journal(parts.director, parts.display, strips, pulses, _SAMPLE_FRAMES, data)
    journal.listen_to(channel.announcer)
    channel.jobs.start(journal)
    return "events=on" if channel.outbox.takes_events else "events=off"


@topic.command("journal", serial_channel, tag, _read_offset)
def _read_journal(parts: "Parts", channel: "Channel", its_tag: int, offset: int) -> None:
    journal = channel.jobs.need("journal")
    channel.send_block(b"J", its_tag, journal.unread(offset))


@topic.command("journal off", serial_channel)
def _end_journal(parts: "Parts", channel: "Channel") -> None:
    channel.free_memory(0)


@topic.command(
    "rehearse", serial_channel, number("K", 0, LARGEST_COUNT), _read_script, optional(puzzle)
)
def _rehearse(
    parts: "Parts", channel: "Channel", made: int, script: str, chosen: "Puzzle | None"
) -> None:
    from ..selftest.rehearsal import Rehearsal

    rehearsal = channel.jobs.use("rehearsal") or Rehearsal(parts)
    rehearsal.prepare(made, script, chosen)
    channel.jobs.start(rehearsal)


@topic.command("rehearsal", serial_channel, tag, _read_offset)
def _read_rehearsal(parts: "Parts", channel: "Channel", its_tag: int, offset: int) -> None:
    rehearsal = channel.jobs.need("rehearsal")
    data = rehearsal.journal.unread(offset)
    channel.send_block(b"J", its_tag, data, offset + len(data) if rehearsal.finished else 0)
