"""Runs a program on a Pico, at MicroPython's prompt, and starts the firmware again afterwards."""

import codecs
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from hanoi.board.client import Board
from hanoi.errors import Change, InputError, LinkError, Run
from hanoi.install.repl import Repl
from hanoi.install.starting import START_TIMEOUT_S, RecordingLink, resume_servos, stop
from hanoi.programs.harness import REPORT, harness_for
from hanoi.programs.referee import Ending, Outcome, Referee
from hanoi.protocol.link import Link
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import Task

_CODE_ENDED = "\4"  # MicroPython prints this when the code that it was sent has ended
_LONGEST_BUSY_S = 3600  # a slow arm may have to restack its whole tower
_START_S = 20
_RESET_S = 1
_INTERRUPT_EVERY_S = 0.5
_MOST_INTERRUPTS = 20
_MOST_PRINTED = 4_000_000


class Request(NamedTuple):
    source: str
    name: str  # of the file, for tracebacks
    rules: str | None  # if given, these override any rules that the program names
    move_ms: int | None
    limit_s: float  # the longest that the program may go on without making a move
    show: Callable[[str], None]  # is given what the program prints, as it comes
    ask: Callable[[], str]  # gives the line that the program's `input()` returns
    disks: int | None = None  # the answer to `input()`, if it was given beforehand


def run_on_board(link: Link, request: Request) -> tuple[Outcome, Ending]:
    before = _status_if_running(link)
    recording_link = RecordingLink(link)
    repl, servos_were_running = stop(recording_link)
    assert isinstance(repl, Repl)
    run = _Run(link, request)
    source, name, rules, move_ms = request.source, request.name, request.rules, request.move_ms
    try:
        repl.console.start(harness_for(source, name, rules, move_ms, servos_were_running))
        ending = run.follow(repl.console.read)
    except BaseException:
        # After Ctrl-C on the computer the servos stay stopped. If the link is lost, the first
        # error is the one to show.
        with suppress(LinkError):
            _restart(repl)
            _restore_mode(link, before)
        raise
    if run.resets_the_board:
        link.reconnect()
        Board(link).wait(_RESET_S)  # a request that is sent during the reset is lost
    else:
        _restart(repl)
    _restore_mode(link, before)
    if servos_were_running:
        resume_servos(recording_link)
    return run.referee.outcome(ending, "".join(run.printed), rules), ending


def _status_if_running(link: Link) -> Status | None:
    """None if the board is at the prompt, or is running its owner's main.py."""
    board = Board(link, timeout_s=1)
    try:
        board.hello()
    except LinkError:
        return None
    if board.info["platform"].startswith("cpython"):
        cause = "This simulated board has no MicroPython to run a program on."
        raise InputError(cause, Change("port", "emulated"))
    return board.status()


def _restart(repl: Repl) -> None:
    repl.console.interrupt()
    repl.restart()


def _restore_mode(link: Link, before: Status | None) -> None:
    """Return the restarted board to the state that it had `before` the program ran.

    The board restores its puzzle by itself, but two things can differ. A board without servos is no
    longer paused. A board with servos starts in a game, so that they do not move by themselves.
    """
    if not before or before.power != "on":
        return
    board = Board(link, START_TIMEOUT_S)
    now = board.status()
    if now.power == "on" and now.mode != now.home and before.mode == before.home:
        board.send("leave")
    if before.state == "paused" and not before.servos:
        board.pause()
        if before.mode == before.home == "show":
            # The show has been running since the restart, so it may have made some moves.
            board.seek(before.move)


class _Run:
    def __init__(self, link: Link, request: Request) -> None:
        self.referee = Referee()
        self.printed: list[str] = []
        # True if the board is resetting itself, because the program could not be stopped otherwise.
        self.resets_the_board = False
        self._link = link
        self._request = request
        self._printed_length = 0
        self._deadline_s = link.now_s() + _START_S
        # What remains of the program's time limit. It does not run down while the board is busy.
        self._left_s = request.limit_s
        self._is_busy = True
        self._interrupts = 0
        self._limit = f"{request.limit_s:g} s without a move"

    def follow(self, read: Callable[[float], bytes]) -> Ending:
        decoder, unread = codecs.getincrementaldecoder("utf-8")("replace"), ""
        while True:
            unread += decoder.decode(read(_INTERRUPT_EVERY_S))
            if _CODE_ENDED in unread and f'{REPORT}["end"' not in unread:
                unread += decoder.decode(read(1))
                cause = (
                    unread.strip(f"{_CODE_ENDED}> \r\n").rpartition("\n")[2] or "it reset itself"
                )
                raise LinkError(f"The board could not run the program to its end: {cause}.")
            while True:
                text, mark, rest = unread.partition(REPORT)
                self._print(text)
                unread = mark + rest
                if "\n" not in rest:
                    break
                line, _, unread = rest.partition("\n")
                kind, *words = json.loads(line)
                if kind == "end":
                    traceback, self.resets_the_board = words
                    return self._ending_of(traceback)
                self._link.write(json.dumps(self._answer(kind, words)).encode() + b"\n")
            if self._link.now_s() > self._deadline_s:
                self._interrupt()

    def _print(self, text: str) -> None:
        self._printed_length += len(text)
        if self._printed_length > _MOST_PRINTED:
            self._limit = f"printing {_MOST_PRINTED:,} characters"
            self._deadline_s = self._deadline_s if self._interrupts else 0
        elif text:
            self.printed.append(text.replace("\r", ""))
            self._request.show(self.printed[-1])

    def _answer(self, kind: str, words: list[str]) -> bool | str:
        """The answer to one report from the board. False stops the program. For an "input" report,
        the answer is the line that was typed.
        """
        if kind == "outdated":
            raise LinkError("`import hanoi` fails on this board.", Run("flash"))
        if not self._is_busy:
            self._left_s = self._deadline_s - self._link.now_s()
        answer = self._request.ask() if kind == "input" else True
        if kind == "setup":
            self.referee.set_up(Task(*words))
        elif kind == "move":
            self.referee.move(*words)
        elif kind == "refused":
            self.referee.refuse(*words)
            # A refused move uses up some of the limit, so endless refused moves are soon stopped.
            self._left_s -= self._request.limit_s / 100
        must_stop = kind in ("setup", "move", "refused") and self.referee.has_decided
        must_stop = must_stop or (kind == "refused" and self._left_s <= 0)
        if must_stop or kind in ("setup", "move"):
            self._left_s = self._request.limit_s
        self._is_busy = kind == "busy"
        self._deadline_s = self._link.now_s() + (_LONGEST_BUSY_S if self._is_busy else self._left_s)
        return False if must_stop else answer

    def _interrupt(self) -> None:
        """Send Ctrl-C. The program may catch it, so this is called repeatedly, up to a limit."""
        self._interrupts += 1
        if self._interrupts > _MOST_INTERRUPTS:
            raise LinkError(
                "The program does not end, and catches Ctrl-C with a bare `except:`. "
                "Unplug the board, and plug it in again."
            )
        self._link.write(b"\3")
        self._deadline_s = self._link.now_s() + _INTERRUPT_EVERY_S

    def _ending_of(self, traceback: str) -> Ending:
        """MicroPython's traceback is shortened to the program's own lines."""
        if not traceback:
            return Ending("finished")
        heading, *rows = traceback.splitlines()
        own = [row for row in rows if row.startswith(f'  File "{self._request.name}"')]
        error = " ".join(row for row in rows if not row.startswith("  File "))
        line = int(re.findall(r", line (\d+)", own[-1])[-1]) if own else None
        if error.startswith("Stop:") and self.referee.has_decided:
            return Ending("finished", line)
        if error.startswith("Stop:") or self._interrupts:
            return Ending("endless", line, self._limit)
        text = "\n".join([heading, *_without_repeats(own), error, ""])
        if "maximum recursion depth" in error:
            return Ending("overflow", line, error, text)
        return Ending(
            "refused" if error.startswith("RefusedError") else "crashed", line, error, text
        )


def _without_repeats(rows: list[str]) -> list[str]:
    return rows if len(rows) <= 8 else [*rows[:3], f"  … {len(rows) - 6} more calls …", *rows[-3:]]
