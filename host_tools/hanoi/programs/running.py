"""The work of `hanoi run`: reads a program's file, and runs it on a board or on this computer."""

import multiprocessing
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path

from hanoi.board.connect import open_link
from hanoi.errors import Change, InputError
from hanoi.programs.on_board import Request, run_on_board
from hanoi.programs.recorder import Job, record
from hanoi.programs.recording import Recording
from hanoi.programs.referee import Ending, Outcome, explain
from hanoi.puzzle.moves import MAX_DISKS
from hanoi.puzzle.rules import BOARD_RULES

_LARGEST_PROGRAM_KB = 20  # a Pico W has to hold its text twice and compile it, beside the firmware
_USUAL_DISKS = 3
_PROCESS_START_S = 10


def read_program(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(1000 * _LARGEST_PROGRAM_KB + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its name.") from error
    if len(data) > 1000 * _LARGEST_PROGRAM_KB:
        raise InputError(f"{path} is over {_LARGEST_PROGRAM_KB} kB, which is too long for a Pico.")
    try:
        return decode_source(data)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path} is not text in UTF-8. Save it as UTF-8.") from error


def request_for(
    source: str,
    name: str,
    disks: int | None,
    rules: str | None,
    move_ms: int | None,
    limit_s: float,
    show: Callable[[str], None],
) -> Request:
    def ask() -> str:
        if disks is None and sys.stdin.isatty():
            return input()
        return str(disks or sys.stdin.readline().strip() or _USUAL_DISKS)

    return Request(source, name, rules, move_ms, limit_s, show, ask, disks)


def run_program(request: Request, port: str | None, config: Path | None) -> tuple[Outcome, Ending]:
    if port == "virtual":
        job = Job(request.source, request.name, request.disks or _USUAL_DISKS, request.rules)
        recording = _record_in_subprocess(job._replace(limit_s=request.limit_s))
        request.show(recording.printed)
        return recording.outcome(request.rules), recording.ending
    if request.rules not in (None, *BOARD_RULES):
        raise InputError("The board has only three towers.", Change("port", "virtual"))
    with open_link(port, config) as link:
        return run_on_board(link, request)


def print_moves(
    source: str, name: str, disks: int | None, rules: str | None, limit_s: float
) -> int:
    """Stand in for `python FILE` under `hanoi check --run`. Returns the exit status."""
    typed = str(disks or sys.stdin.readline().strip())
    if not (typed.isdecimal() and len(typed) < 3 and 1 <= int(typed) <= MAX_DISKS):
        raise InputError("The number of disks is needed.", Change("disks", "", "Give {}."))
    recording = record(Job(source, name, int(typed), rules, limit_s, for_marking=True))
    sys.stdout.write(recording.move_list())
    if not recording.failure():
        return 0
    sys.stderr.write(recording.ending.traceback or explain(recording.ending) + "\n")
    return 2


def _record_in_subprocess(job: Job) -> Recording:
    """Record the program in a separate process, which can be killed. The program could catch the
    exception that is meant to stop it.
    """
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(record, [job]).get(job.limit_s + _PROCESS_START_S)
        except multiprocessing.TimeoutError:
            return Recording(ending=Ending("endless", error=f"{job.limit_s:g} s"))
