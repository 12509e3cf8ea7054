"""Follows a program's moves as they are made, and gives the verdict when it has ended."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from hanoi.marking.check import check
from hanoi.marking.report import Given
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, PEGS, Move, Task, counted
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers

EndingKind = Literal["finished", "refused", "crashed", "overflow", "endless"]

# A program that sets up the same puzzle more often than this is taken to be in an endless loop.
_MOST_REPEATS = 10


class Ending(NamedTuple):
    """How a program ended. "refused" is a RefusedError that it did not catch."""

    kind: EndingKind
    line: int | None = None  # the last line of the program that was running
    error: str = ""  # such as "NameError: name 'x' is not defined", or the limit that it passed
    traceback: str = ""


class Outcome(NamedTuple):
    exit_status: int  # 0 right, 1 wrong, 2 no verdict
    message: str
    line: int | None = None  # of the program
    moves: int = 0
    position: str = ""  # if it is wrong: the towers before the mistake
    pegs: tuple[str, ...] = tuple(PEGS)

    def facts(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "ok": self.exit_status == 0,
            "message": self.message,
            "error": self.message if self.exit_status == 2 else "",
            "line": self.line,
            "moves": self.moves,
            "position": self.position,
        }


class Referee:
    """Once `has_decided` is true, nothing more that the program does can change the verdict."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []
        self._towers = Towers("")
        self._expected: Iterator[Move] = iter(())
        self._shortest = self._made = self._all_made = self._refusals = 0
        self._refused: tuple[str, str] | None = None  # the last move tried, if it was refused
        self._mistake: tuple[str, str, str] | None = None  # where, why, and the position before it
        self._repeats = False

    @property
    def has_decided(self) -> bool:
        return self._mistake is not None or self._repeats

    def set_up(self, task: Task) -> None:
        if self._made and not self._is_solved():
            self._note(f"after move {self._made:,}", "it sets up another tower before it is done")
        self._repeats = self._repeats or self._tasks.count(task) >= _MOST_REPEATS
        if self.has_decided:
            return
        self._tasks.append(task)
        self._towers = Towers(task.position, task.rules)
        route = reference.gather(task)
        # Four pegs have many shortest solutions, so there only the number of moves can be judged.
        self._expected = reference.moves_of(route) if RULES[task.rules].pegs == PEGS else iter(())
        self._shortest, self._made, self._refused = reference.length(route), 0, None

    def move(self, source: str, target: str) -> None:
        """The board has made this move."""
        if self.has_decided:
            return
        before, place = self._towers.position(), f"at move {self._made + 1:,}"
        self._refused = None
        try:
            disk = self._towers.move(source, target)
        except IllegalMoveError as illegal:
            self._note(place, f"{source} to {target} is illegal, as {illegal}")
            return
        self._made += 1
        self._all_made += 1
        best = next(self._expected, None)
        if self._made > self._shortest:
            self._note(place, "the puzzle was already solved", before)
        elif best and best != Move(disk, source, target):
            reason = (
                f"disk {disk} from {source} to {target} is legal, but the shortest way takes "
                f"disk {best.disk} from {best.source} to {best.target}"
            )
            self._note(place, reason, before)
        elif self._made == self._shortest and not self._is_solved():
            self._note(place, "the shortest way would have ended with this move", before)

    def refuse(self, source: str, target: str) -> None:
        """The board would not make this move. That is no mistake if the program goes on."""
        self._refused = source, target
        self._refusals += 1

    def outcome(self, ending: Ending, printed: str, rules: str | None) -> Outcome:
        """The verdict on the program. If `has_decided` is true, `ending.line` must be the line that
        was running when the verdict was decided.

        A program that never set up a tower is judged by what it printed, under `rules`.
        """
        if ending.kind == "refused" and self._refused and not self.has_decided:
            # Check the refused move here too, in case the board was wrong to refuse it.
            self.move(*self._refused)
            if self._mistake and "illegal" not in self._mistake[1]:
                self._mistake = None
        if ending.kind == "finished" and self._tasks and not self._is_solved():
            self._note(f"after {counted(self._made, 'move')}", self._what_is_left())
        if self._mistake:
            place, reason, position = self._mistake
            where = f", on line {ending.line}" if ending.line else ""
            pegs = tuple(self._towers.rules.pegs)
            message = f"Wrong {place}{where}: {reason}."
            return Outcome(1, message, ending.line, self._all_made, position, pegs)
        if self._repeats:
            ending = Ending("endless", ending.line, f"{_MOST_REPEATS} goes at the same puzzle")
        if ending.kind != "finished":
            return Outcome(2, explain(ending), ending.line, self._all_made)
        return self._right() if self._tasks else _judge_printed(printed, rules)

    def _note(self, place: str, reason: str, position: str = "") -> None:
        self._mistake = self._mistake or (place, reason, position or self._towers.position())

    def _is_solved(self) -> bool:
        return set(self._towers.position()) == {self._tasks[-1].target}

    def _what_is_left(self) -> str:
        left = counted(self._shortest - self._made, "more move")
        return f"the program ended, but the tower needs {left} to reach {self._tasks[-1].target}"

    def _right(self) -> Outcome:
        sizes = [len(task.position) for task in self._tasks]
        disks = ", ".join([*map(str, sizes[:-1]), counted(sizes[-1], "disk")])
        rules = self._tasks[-1].rules
        message = f"Right: {disks} in {counted(self._all_made, 'move')}, the fewest there are"
        message += "." if rules == CLASSIC else f" under the {rules} rules."
        if self._refusals:
            message += f" It also tried {counted(self._refusals, 'move')} that the board refused."
        return Outcome(0, message, moves=self._all_made)


def explain(ending: Ending) -> str:
    """Why a program that did not finish has no verdict, and what to look for."""
    where = f" on line {ending.line}" if ending.line else ""
    if ending.kind == "endless":
        return (
            f"The program does not seem to end. It was stopped{where}, after {ending.error}. "
            "Look for a loop whose condition never changes."
        )
    if ending.kind == "overflow":
        return (
            f"The program ran out of stack{where}: its calls went too deep. A function that calls "
            "itself needs a case in which it does not, such as when no disks are left. "
            "On a Pico, even a right solver has room for only about 10 disks."
        )
    return f"The program stopped with an error{where}: {ending.error}"


def _judge_printed(printed: str, rules: str | None) -> Outcome:
    if not printed.strip():
        return Outcome(2, "The program made no move and printed nothing. Does it call its solver?")
    report = check(printed, Given(rules=rules or CLASSIC))
    message = f"From what it printed: {report.message}"
    position = report.position if report.exit_status == 1 else ""
    return Outcome(report.exit_status, message, None, report.moves, position, report.peg_names)
