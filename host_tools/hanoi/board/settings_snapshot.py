"""Undoing the commands that a test has sent to a real board, which the next test will use too."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hanoi.board.client import Board
from hanoi.errors import LinkError
from hanoi.protocol.status import Status


@contextmanager
def settings_restored(board: Board) -> Iterator[None]:
    """After the `with`, put back the mode, rules, puzzle, brightness, colours, sound and power.

    The scores and the clock's date are not put back. Nor are the mode, rules and puzzle of a board
    with servos, because that would start servos which the test may have stopped.
    """
    before, rules = board.status(), board.rules()
    try:
        yield
    finally:
        with suppress(LinkError):  # the test may have closed the port itself
            for command in _commands_to_restore(before, rules, board.status()):
                board.send(command)


def _commands_to_restore(before: Status, rules: str, now: Status) -> Iterator[str]:
    yield from ("events on", f"brightness {before.brightness}", f"palette {before.palette}")
    if before.sound:
        yield "mute on" if before.sound == "muted" else "mute off"
    if not before.servos:
        yield from (f"rules {rules}", f"mode {before.home}")
        if before.mode == before.home == "show":
            yield f"pace {before.move_ms}"  # first, or a fast show would move on after the seek
            yield from (f"new {before.rules} {before.origin} {before.to}", f"seek {before.move}")
            yield "pause" if before.state == "paused" else "run"
    elif now.power != "on":
        yield "pause"  # so that waking the board moves no servo
    yield "test off"
    yield {"on": "on", "off": "off"}.get(before.power, "sleep")
