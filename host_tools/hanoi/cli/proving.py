"""Commands that end in a verdict or a measurement."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options
from hanoi.puzzle.moves import Task, stacks_of
from hanoi.views.words import counted

if TYPE_CHECKING:
    from hanoi.puzzle.judge import WrongMoveError

_DEFAULT_DISKS = 16
_WHICH_BOARD = {"virtual": "Virtual board", "emulated": "Emulated Pico"}


@click.command()
@options.port
@options.simulated_config
@click.option("--disks", type=options.DISKS, help=f"Default: {_DEFAULT_DISKS}.")
@options.source
@options.target
@options.position
@options.start
@options.count
@click.option("--timeout", type=options.SECONDS, default=10, help="Seconds of silence to bear.")
@options.as_json
def verify(
    port: str | None,
    config: Path | None,
    disks: int | None,
    source: str | None,
    target: str | None,
    position: str | None,
    start: int,
    count: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Check a board's moves against the rules and a reference."""
    from rich.console import Console
    from rich.progress import Progress

    from hanoi.operations.connect import connect
    from hanoi.verifying import stream as operation

    disks = disks or (len(position) if position else _DEFAULT_DISKS)
    first, last = options.start_and_goal(disks, source, target, position)
    window = operation.Window.of(Task(first, last[0]), start, count)
    progress = Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    with progress:
        bar = progress.add_task("Verifying", total=window.count)
        with connect(port, config, timeout) as board:
            verdict = operation.verify(
                board.exchange, window, lambda moves: progress.advance(bar, moves)
            )
    if as_json:
        facts: dict[str, Any] = {"ok": not verdict.wrong, "moves": verdict.moves, "disks": disks}
        facts |= {
            "start": start,
            "seconds": round(verdict.seconds, 3),
            "repeats": board.exchange.repeats,
        }
        if wrong := verdict.wrong:
            facts["failure"] = {
                "move": wrong.number,
                "expected": wrong.expected,
                "got": wrong.got,
                "reason": wrong.reason,
                "towers": stacks_of(wrong.position),
            }
        click.echo(json.dumps(facts))
    elif verdict.wrong:
        show_wrong_move(verdict.wrong)
    else:
        click.echo(
            f"Right: moves {start + 1:,} to {start + window.count:,} of {counted(disks, 'disk')} "
            "are legal and match the reference."
        )
    sys.exit(1 if verdict.wrong else 0)


def show_wrong_move(wrong: "WrongMoveError") -> None:
    from hanoi.views import towers

    click.echo(f"Wrong at move {wrong.number:,}: {wrong.reason}.")
    click.echo(f"Expected {wrong.expected}, got {wrong.got}.\n\n{towers.draw(wrong.position)}")


@click.command()
@options.port
@options.simulated_config
@options.as_json
def bench(port: str | None, config: Path | None, as_json: bool) -> None:
    """Measure a board's speed."""
    from hanoi.operations import bench as operation
    from hanoi.operations.connect import connect

    with connect(port, config) as board:
        figures = {"board": _WHICH_BOARD.get(port or "", "Board"), **operation.bench(board)}
    if as_json:
        click.echo(json.dumps(figures))
        return
    click.echo(f"{figures['board']}, {figures['platform']}")
    for title, key, unit in (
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
    ):
        if figures[key] is not None:
            click.echo(f"  {title:<24}{figures[key]:>12,} {unit}")
