"""Commands with which a host judges the real outputs, or a rehearsal of them."""

from micropython import const

from ...core import RefusalError
from ..arguments import LARGEST_COUNT, number, optional, puzzle, tag
from .registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.puzzle import Puzzle
    from ..arguments import Request
    from ..parts import Parts

_SAMPLE_FRAMES = const(61)  # about once a second
_read_offset = number("FROM", 0, LARGEST_COUNT)


def _read_script(request: "Request") -> str:
    script = request.take("SCRIPT").upper()
    if script.strip("RWNSUGABC"):
        raise RefusalError("SCRIPT must be made of the letters R, W, N, S, U, G, A, B and C")
    return script


@command("journal on", "", "record the outputs, for programs")
def _start_journal(parts: "Parts") -> str:
    parts.keep_journal(None)
    from ..journal import Journal, room_for

    strips, pulses = parts.hardware.strips, parts.hardware.pulses
    try:
        data = room_for(2, strips)
    except MemoryError:
        data = room_for(1, strips)  # the host must then read more promptly
    parts.keep_journal(Journal(parts.director, parts.display, strips, pulses, _SAMPLE_FRAMES, data))
    return "events=on" if parts.outbox.takes_events else "events=off"


@command("journal", "FROM", "read that record", tag, _read_offset)
def _read_journal(parts: "Parts", its_tag: int, offset: int) -> None:
    if not parts.journal:
        raise RefusalError("no journal is being kept")
    parts.stream.send_data(b"J", its_tag, parts.journal.unread(offset))


@command("journal off", "", "end it, and any rehearsal")
def _end_journal(parts: "Parts") -> None:
    parts.give_back_memory()


@command(
    "rehearse",
    "K SCRIPT [PUZZLE]",
    "run a spare show, for programs",
    number("K", 0, LARGEST_COUNT),
    _read_script,
    optional(puzzle),
)
def _rehearse(parts: "Parts", made: int, script: str, chosen: "Puzzle | None") -> None:
    from ..rehearsal import Rehearsal

    rehearsal = parts.rehearsal or Rehearsal(parts)
    rehearsal.prepare(made, script, chosen)
    parts.rehearsal = rehearsal


@command("rehearsal", "FROM", "read its journal", tag, _read_offset)
def _read_rehearsal(parts: "Parts", its_tag: int, offset: int) -> None:
    rehearsal = parts.rehearsal
    if not rehearsal:
        raise RefusalError("no rehearsal is on")
    data = rehearsal.journal.unread(offset)
    parts.stream.send_data(b"J", its_tag, data, offset + len(data) if rehearsal.finished else 0)
