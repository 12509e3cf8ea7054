"""Measuring how fast a board solves, streams moves and draws frames."""

from typing import Any

from hanoi.board.client import Board
from hanoi.errors import HanoiError
from hanoi.puzzle.moves import MAX_DISKS, YEAR_S, Task
from hanoi.verify.stream import Window, verify

_STREAM = Window.of(Task("A" * 20, "C"), count=1_000_000)
# For each row of the printed table: its title, the figure's name, and its unit.
_ROWS = (
    ("In bulk, 64 disks", "solver_moves_per_s", "moves/s"),
    ("In bulk, 20 disks", "solver_moves_per_s_20_disks", "moves/s"),
    ("Cost of a move in bulk", "cycles_per_move", "cycles"),
    ("Solver, move by move", "solver_steps_per_s", "moves/s"),
    ("Verified stream", "verified_moves_per_s", "moves/s"),
    ("Slowest seek", "seek_us", "µs"),
    ("Frame, redrawn in full", "frame_us", "µs"),
    ("Frame rate", "frames_per_s", "a second"),
    ("Allocated by the loop", "loop_allocated_bytes", "bytes"),
    ("Free heap", "free_heap_bytes", "bytes"),
    ("64 disks would take", "years_for_64_disks", "years"),
)


def bench(board: Board) -> dict[str, Any]:
    """The figures, by name. The board times itself, except that on a real board the stream of
    verified moves is timed by this computer."""
    solver = {disks: _numbers(board, f"bench solver {disks}") for disks in (20, MAX_DISKS)}
    rates = {disks: run["moves"] * 1e6 / run["us"] for disks, run in solver.items()}
    rate, cpu_hz = rates[MAX_DISKS], solver[MAX_DISKS]["cpu_hz"]
    verdict = verify(board.exchange, _STREAM)
    if verdict.wrong:
        raise HanoiError("The board's moves are wrong. `hanoi verify --disks 20` shows where.")
    board.send("bench loop")
    while "frames_left" in (loop := _numbers(board, "bench result")):
        board.wait(loop["frames_left"] / 60 + 0.05)
    return {
        "platform": board.info["platform"],
        "cpu_hz": cpu_hz or None,
        "solver_moves_per_s": round(rate),
        "solver_moves_per_s_20_disks": round(rates[20]),
        "solver_steps_per_s": round(
            solver[MAX_DISKS]["steps"] * 1e6 / solver[MAX_DISKS]["steps_us"]
        ),
        "cycles_per_move": round(cpu_hz / rate, 1) if cpu_hz else None,
        "verified_moves_per_s": round(verdict.moves / verdict.seconds),
        "seek_us": solver[MAX_DISKS]["seek_us"],
        "frame_us": loop["frame_us"],
        "worst_frame_us": loop["worst_frame_us"],
        "frames_per_s": round(1e6 / loop["period_us"], 1),
        "loop_allocated_bytes": loop["allocated_bytes"] if cpu_hz else None,
        "free_heap_bytes": loop["free_bytes"] if cpu_hz else None,
        "years_for_64_disks": round((2**MAX_DISKS - 1) / rate / YEAR_S),
    }


def table(figures: dict[str, Any]) -> str:
    """`figures` are those of `bench`, with the kind of board added as "board"."""
    lines = [f"{figures['board']}, {figures['platform']}"]
    for title, name, unit in _ROWS:
        if figures[name] is not None:
            lines.append(f"  {title:<24}{figures[name]:>12,} {unit}")
    return "\n".join(lines)


def _numbers(board: Board, command: str) -> dict[str, int]:
    return {key: int(value) for key, value in board.send(command).items()}
