"""Commands that end in a verdict or a measurement."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.puzzle.moves import Task, counted

_WHICH_BOARD = {"virtual": "Virtual board", "emulated": "Emulated Pico"}


@click.command()
@options.port
@options.simulated_config
@click.option("--disks", type=options.DISKS, help="Default: 16.")
@options.source
@options.target
@options.position
@options.start
@options.count
@click.option(
    "--live", is_flag=True, help="Follow the real outputs, for --count moves or a solution."
)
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
    live: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Check a board's moves, events and LEDs against a reference.

    It leaves the board's show, game, clock and arm as they are.
    """
    from hanoi.board.client import DEFAULT_VERIFY_DISKS
    from hanoi.board.connect import connect
    from hanoi.verify import stages, verdicts
    from hanoi.verify.stream import Window

    if live:
        if disks or source or target or position or start:
            raise InputError(
                "--live follows the puzzle that the board is on. Leave out --disks, --from, --to, "
                "--position and --start; to change that puzzle, use `hanoi send new 4`."
            )
        with connect(port, config, timeout, real_time=False) as board:
            status = board.status()
            disks, start = status.disks, status.move
            with _progress(stages.moves_to_follow(status, count)) as on_moves:
                verdict = board.verify_live(count, on_moves)
        right = f"followed {counted(verdict.moves, 'move')} as the board made them"
    else:
        disks = disks or (len(position) if position else DEFAULT_VERIFY_DISKS)
        first, last = options.start_and_goal(disks, source, target, position)
        count = Window.of(Task(first, last[0]), start, count).count
        with connect(port, config, timeout, real_time=False) as board, _progress(count) as on_moves:
            verdict = board.verify(
                target=last[0], position=first, start=start, count=count, on_moves=on_moves
            )
        right = (
            f"moves {start + 1:,} to {start + count:,} of {counted(disks, 'disk')} "
            "are legal and match the reference"
        )
    if as_json:
        facts = {"disks": disks, "start": start, "repeats": board.exchange.repeats}
        click.echo(json.dumps(verdicts.as_json(verdict) | facts))
    elif verdict.wrong:
        click.echo(verdicts.failure(verdict.wrong))
    else:
        click.echo(f"Right: {right}.\n{verdicts.what_was_checked(verdict)}")
    sys.exit(0 if verdict.ok else 1)


@contextmanager
def _progress(moves: int | None) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Verifying", total=moves)
        yield lambda more: progress.advance(bar, more)


@click.command()
@options.port
@options.simulated_config
@options.as_json
def bench(port: str | None, config: Path | None, as_json: bool) -> None:
    """Measure a board's speed."""
    from hanoi.board import bench as operation
    from hanoi.board.connect import connect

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
