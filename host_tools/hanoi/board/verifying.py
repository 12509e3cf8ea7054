"""The two kinds of `hanoi verify`, each with the sentence and the facts that report it."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from hanoi.board.client import Board
from hanoi.puzzle.moves import CLASSIC, Task, counted
from hanoi.verify import stages, wording
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Verdict

# Takes the number of moves to check, or None if that is unknown. Returns a context manager that
# shows a progress bar and yields the function that advances the bar.
ProgressBar = Callable[[int | None], AbstractContextManager[Callable[[int], None]]]


class Checked(NamedTuple):
    verdict: Verdict
    if_right: str  # what to tell the user if the verdict is good
    facts: dict[str, Any]  # what was checked, for JSON


def check_solver(
    board: Board, task: Task, start: int, count: int | None, pins: bool, progress: ProgressBar
) -> Checked:
    """Have the board solve a puzzle, and check `count` moves after the first `start`."""
    moves, disks = Window.of(task, start, count).count, len(task.position)
    with progress(moves) as on_moves:
        verdict = board.verify(
            target=task.target,
            position=task.position,
            start=start,
            count=moves,
            rules=task.rules,
            on_moves=on_moves,
            pins=pins,
        )
    legal = "legal" if task.rules == CLASSIC else f"legal under the {task.rules} rules"
    if_right = (
        f"Right: moves {start + 1:,} to {start + moves:,} of {counted(disks, 'disk')} "
        f"are {legal} and match the reference."
    )
    return Checked(verdict, if_right, _facts(board, disks, start, task.rules))


def check_live(
    board: Board,
    count: int | None,
    duration_s: float | None,
    stop: threading.Event | None,
    pins: bool,
    progress: ProgressBar,
) -> Checked:
    """Follow what the board is really showing, as `Board.verify_live` does."""
    status = board.status()
    with progress(stages.moves_to_follow(status, count, duration_s)) as on_moves:
        verdict = board.verify_live(count, on_moves, duration_s=duration_s, stop=stop, pins=pins)
    if_right = f"Right: followed {counted(verdict.moves, 'move')} as the board made them"
    if duration_s:
        if_right += f", for {wording.duration(verdict.seconds)} with no restart or gap"
    return Checked(verdict, f"{if_right}.", _facts(board, status.disks, status.move, status.rules))


def _facts(board: Board, disks: int, start: int, rules: str) -> dict[str, Any]:
    return {"disks": disks, "start": start, "repeats": board.exchange.repeats, "rules": rules}
