"""Checks a board's stream of moves against the rules and the reference solver.

It keeps only the position, so its memory does not grow with the length of the stream.
"""

from dataclasses import dataclass
from typing import Literal

from hanoi.puzzle import reference
from hanoi.puzzle.moves import PEGS_OF, Move, Task
from hanoi.puzzle.rules import IllegalMoveError, Towers

Stage = Literal[
    "solver", "event", "picture", "arm", "pointer", "sound", "pins", "time", "saving", "watchdog"
]


@dataclass(eq=False)
class WrongMoveError(Exception):
    """The first fault that was found in a board's output. `position` is where the disks stood just
    before move `number`, or just after it if the fault is in a picture."""

    number: int
    expected: str
    got: str
    reason: str
    position: str
    stage: Stage = "solver"

    def __str__(self) -> str:
        return f"Wrong at move {self.number:,}: {self.reason}."


class Judge:
    def __init__(self, task: Task, start: int) -> None:
        self._route = reference.gather(task)
        self._rules = task.rules
        before, after = reference.split(self._route, start)
        self._towers = Towers(reference.position_after(task.position, before), task.rules)
        self._runs = reference.runs_of(after)
        self._expected = next(self._runs, "")
        self._waiting = ""
        self._judged = start

    def take(self, digits: str, number: int) -> None:
        """Judge some moves, one hex digit each, which the board says come after move `number`.

        The reference gives its moves in runs of about a thousand. Comparing a whole run at once is
        much quicker, so moves are kept until there are enough of them.
        """
        due = self._judged + len(self._waiting)
        self._waiting += digits
        self._judge_waiting(whole_runs_only=number == due)
        if number != due:
            raise self._wrong(f"the board numbered move {due + 1} as {number + 1}", "a miscount")

    def finish(self, end: int, number: int, position: str) -> None:
        """The board says that it has stopped after move `number`, with these towers."""
        self._judge_waiting(whole_runs_only=False)
        if self._judged < end:
            raise self._wrong("the board stopped early", "nothing")
        ours = self._towers.position()
        if (number, position) != (self._judged, ours):
            raise WrongMoveError(
                self._judged,
                f"{ours} after move {self._judged}",
                f"{position} after move {number}",
                "the towers that the board reports are not those that its moves made",
                ours,
            )

    def _judge_waiting(self, whole_runs_only: bool) -> None:
        waiting, at = self._waiting, 0
        while at < len(waiting):
            if not self._expected:
                raise self._wrong_move(waiting[at])
            got = waiting[at : at + len(self._expected)]
            if whole_runs_only and len(got) < len(self._expected):
                break
            right = got
            if not self._expected.startswith(got):
                right = got[: next(n for n, digit in enumerate(got) if digit != self._expected[n])]
            self._towers.move_all(right, reference.run_disks(self._rules))
            self._judged += len(right)
            if len(right) < len(got):
                raise self._wrong_move(got[len(right)])
            self._expected = self._expected[len(got) :] or next(self._runs, "")
            at += len(got)
        self._waiting = waiting[at:]

    def _wrong_move(self, digit: str) -> WrongMoveError:
        if digit not in PEGS_OF:
            return self._wrong("it names a peg that does not exist", f"code {digit}")
        source, target = PEGS_OF[digit]
        try:
            disk = Towers(self._towers.position(), self._rules).move(source, target)
        except IllegalMoveError as illegal:
            return self._wrong(str(illegal), f"{source}->{target}")
        reason = "it is legal, but not on the shortest way" if self._expected else "it is too many"
        return self._wrong(reason, str(Move(disk, source, target)))

    def _wrong(self, reason: str, got: str) -> WrongMoveError:
        rest = reference.split(self._route, self._judged)[1]
        expected = str(reference.first_move(rest) or "nothing")
        return WrongMoveError(self._judged + 1, expected, got, reason, self._towers.position())
