"""Giving a board this computer's time."""

import math
import time
from datetime import UTC, datetime

from hanoi.board.client import Board
from hanoi.board.clock_module import FAULTS
from hanoi.errors import InputError

_SAVE_S = 1.2  # a board saves a change within a second, so after this it is safe to unplug


def unix_s_of(date_text: str) -> int:
    """A date as seconds since 1970. A date with no time zone is taken as UTC."""
    try:
        date = datetime.fromisoformat(date_text.strip())
    except ValueError as error:
        raise InputError(f"{date_text!r} is not a date. Write it like 2020-01-31.") from error
    unix_s = int(date.replace(tzinfo=date.tzinfo or UTC).timestamp())
    if unix_s > time.time():
        raise InputError("--since is in the future. Give a date that has passed.")
    return unix_s


def set_clock(board: Board, since_s: int, move_ms: int) -> None:
    """Set the 64-disk clock as if it had made a move every `move_ms` since the Unix time `since_s`.
    If the board has a DS3231 clock module, this sets its time too.
    """
    board.send(f"clock {since_s} {_next_second()} {move_ms}")
    board.wait(_SAVE_S)


def set_module(board: Board) -> None:
    """Set the DS3231 clock module alone."""
    fault = board.status().rtc
    if fault is None:
        raise InputError(
            "This board has no clock module to set. For the 64-disk clock, give the date of its "
            "move 0, like --since 2020-01-01."
        )
    if fault in ("missing", "stuck"):
        raise InputError(FAULTS[fault].cause, FAULTS[fault].remedy)
    board.send(f"time {_next_second()}")
    board.wait(_SAVE_S)


def _next_second() -> int:
    """Wait for the next whole second and return its Unix time, since a board's time can be set only
    in whole seconds.
    """
    now_s = time.time()
    time.sleep(math.ceil(now_s) - now_s)
    return math.ceil(now_s)
