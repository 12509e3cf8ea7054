"""Commands that end in a verdict or a measurement."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options
from hanoi.cli.several import Outcome, board_options, run_on_boards
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError
from hanoi.puzzle.moves import Task, counted

if TYPE_CHECKING:
    from hanoi.verify.verdict import Verdict

_WHICH_BOARD = {"virtual": "Virtual board", "emulated": "Emulated Pico"}


@click.command()
@board_options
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
def verify(
    config: Path | None,
    disks: int | None,
    source: str | None,
    target: str | None,
    position: str | None,
    start: int,
    count: int | None,
    live: bool,
    timeout: float,
    **choice: Any,
) -> None:
    """Check a board's moves, events and LEDs against a reference.

    It leaves the board's show, game, clock and arm as they are.
    """
    from hanoi.board.client import DEFAULT_VERIFY_DISKS, Board
    from hanoi.board.connect import connect
    from hanoi.verify import stages
    from hanoi.verify.stream import Window

    def follow(board: Board, terminal: Terminal) -> Outcome:
        status = board.status()
        with terminal.progress("Verifying", stages.moves_to_follow(status, count)) as on_moves:
            verdict = board.verify_live(count, on_moves)
        right = f"Right: followed {counted(verdict.moves, 'move')} as the board made them."
        facts = {"disks": status.disks, "start": status.move, "repeats": board.exchange.repeats}
        return verdict_outcome(verdict, right, facts)

    def check_solver(board: Board, terminal: Terminal) -> Outcome:
        with terminal.progress("Verifying", moves) as on_moves:
            verdict = board.verify(
                target=last[0], position=first, start=start, count=moves, on_moves=on_moves
            )
        right = (
            f"Right: moves {start + 1:,} to {start + moves:,} of {counted(len(first), 'disk')} "
            "are legal and match the reference."
        )
        facts = {"disks": len(first), "start": start, "repeats": board.exchange.repeats}
        return verdict_outcome(verdict, right, facts)

    def work(port: str | None, terminal: Terminal) -> Outcome:
        with connect(port, config, timeout, real_time=False) as board:
            return (follow if live else check_solver)(board, terminal)

    if not live:
        disks = disks or (len(position) if position else DEFAULT_VERIFY_DISKS)
        first, last = options.start_and_goal(disks, source, target, position)
        moves = Window.of(Task(first, last[0]), start, count).count
    elif disks or source or target or position or start:
        raise InputError(
            "--live follows the puzzle that the board is on. Leave out --disks, --from, --to, "
            "--position and --start; to change that puzzle, use `hanoi send new 4`."
        )
    run_on_boards(work, **choice)


def verdict_outcome(
    verdict: "Verdict", if_right: str, more_facts: dict[str, Any] | None = None
) -> Outcome:
    from hanoi.verify import verdicts

    facts = verdicts.as_json(verdict) | (more_facts or {})
    if verdict.wrong:
        return Outcome(verdicts.failure(verdict.wrong), str(verdict.wrong), facts, exit_status=1)
    return Outcome(f"{if_right}\n{verdicts.what_was_checked(verdict)}", if_right, facts)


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
