"""Has the board send a part of a solution in bulk, and checks every move of it."""

from collections.abc import Callable
from dataclasses import dataclass

from hanoi.errors import Change, InputError, LinkError, Run
from hanoi.protocol.exchange import Exchange
from hanoi.puzzle import reference
from hanoi.puzzle.judge import Judge, WrongMoveError
from hanoi.puzzle.moves import Task
from hanoi.puzzle.rules import board_rules_named
from hanoi.verify.verdict import Verdict

MOST_MOVES = 10**11  # checking this many takes about a day
_USUAL_MOVES = 2**16


def usual_disks(rules: str) -> int:
    """The size to check if none is given: 16 disks, or under other rules about as many moves."""
    return reference.most_disks(board_rules_named(rules).name, _USUAL_MOVES)


@dataclass(frozen=True)
class Window:
    """A part of a task's solution: `count` moves, after the first `start`."""

    task: Task
    start: int
    count: int
    reaches_end: bool

    @classmethod
    def of(cls, task: Task, start: int = 0, count: int | None = None) -> "Window":
        """If `count` would run past the end of the solution, the window stops at the end."""
        most = reference.most_disks(board_rules_named(task.rules).name)
        if len(task.position) > most:
            raise InputError(
                f"Under the {task.rules} rules the board can count the moves of up to {most} disks.",
                Change("disks"),
            )
        total = reference.length(reference.gather(task))
        if not total:
            raise InputError(f"That position is already a tower on {task.target}.", Change("to"))
        if not 0 <= start < total:
            raise InputError(
                f"There are {total:,} moves, so the start must be from 0 to {total - 1:,}.",
                Change("start"),
            )
        if count is not None and count < 1:
            raise InputError("The count must be at least 1.", Change("count"))
        count = min(count or total, total - start)
        if count > MOST_MOVES:
            raise InputError(
                f"Checking {count:,} moves would take more than a day; the most is {MOST_MOVES:,}.",
                Change("count", "100000", "Choose a window, with {}."),
            )
        return cls(task, start, count, start + count == total)


def verify(
    board: Exchange, window: Window, on_moves: Callable[[int], None] | None = None
) -> Verdict:
    judge = Judge(window.task, window.start)
    began_s = board.link.now_s()
    # Asking for one move past the end shows whether the board knows when to stop.
    blocks = board.stream(window.task, window.start, window.count + window.reaches_end)
    try:
        for block in blocks:
            if block.kind == b"E":
                position = block.payload.decode(errors="replace")
                judge.finish(window.start + window.count, block.number, position)
                return Verdict(window.count, board.link.now_s() - began_s)
            judge.take(block.digits(), block.number)
            if on_moves:
                on_moves(block.length)
    except WrongMoveError as wrong:
        return Verdict(wrong.number - 1 - window.start, board.link.now_s() - began_s, wrong)
    raise LinkError("The board sent more moves than were asked for.", Run("flash"))
