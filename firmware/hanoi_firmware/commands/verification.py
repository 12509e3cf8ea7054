"""Commands with which a host checks the board's outputs. The journal is a recording of the real
outputs. A rehearsal is a show or game that is run out of sight, and recorded in the same way."""

from micropython import const

from .arguments import LARGEST_COUNT, number, optional, puzzle, serial_channel, tag
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core.puzzle import Puzzle
    from ..parts import Parts
    from ..protocol.channel import Channel
    from .arguments import Request
    from .topic import Result

topic = Topic(repeatable=True)
_SAMPLE_FRAMES = const(61)  # about once a second
_read_start = number("K", 0, LARGEST_COUNT)
_read_offset = number("FROM", 0, LARGEST_COUNT)


def _read_script(request: "Request") -> str:
    return request.take("SCRIPT").upper()


@topic.command("journal on", serial_channel)
def _start_journal(parts: "Parts", channel: "Channel") -> "Result":
    channel.jobs.end("journal")
    from ..selftest.journal import Journal, room_for

    yield
    frame_bytes = parts.display.frame_bytes
    data = channel.jobs.borrow("journal", room_for(2, frame_bytes), room_for(1, frame_bytes))
    journal = Journal(parts.director, parts.display, parts.hardware, _SAMPLE_FRAMES, data)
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


@topic.command("rehearse", serial_channel, _read_start, _read_script, optional(puzzle))
def _rehearse(
    parts: "Parts", channel: "Channel", made: int, script: str, chosen: "Puzzle | None"
) -> "Result":
    rehearsal = channel.jobs.use("rehearsal")
    if not rehearsal:
        from ..selftest.journal import Journal  # noqa: F401 (loaded first, in a turn of its own)

        yield
        from ..selftest.rehearsal import Rehearsal

        yield
        if channel.jobs.is_crowded:
            parts.hardware.unloader.unload()
        rehearsal = Rehearsal(parts, channel)
        yield
    # Free the previous rehearsal's objects before making new ones, so that the two sets are never
    # in memory together.
    channel.jobs.end("rehearsal")
    rehearsal.prepare(made, script, chosen)
    channel.jobs.start(rehearsal)


@topic.command("rehearsal start", serial_channel, tag, _read_start, _read_script, optional(puzzle))
def _rehearse_and_await(
    parts: "Parts", channel: "Channel", its_tag: int, *arguments: "Any"
) -> "Result":
    yield from _rehearse(parts, channel, *arguments)  # pyright: ignore[reportOptionalIterable, reportReturnType]
    _await_rehearsal(parts, channel, its_tag, 0)


@topic.command("rehearsal", serial_channel, tag, _read_offset)
def _read_rehearsal(parts: "Parts", channel: "Channel", its_tag: int, offset: int) -> None:
    channel.jobs.need("rehearsal").send_journal(its_tag, offset)


@topic.command("rehearsal next", serial_channel, tag, _read_offset)
def _await_rehearsal(parts: "Parts", channel: "Channel", its_tag: int, offset: int) -> None:
    channel.jobs.need("rehearsal").send_journal_later(its_tag, offset)
