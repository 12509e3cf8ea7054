"""Commands that end in a verdict or a measurement."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options, streams
from hanoi.cli.several import Outcome, board_options, run_on_boards
from hanoi.cli.stopping import stop_on_signal
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError
from hanoi.puzzle.moves import CLASSIC, Task, counted

if TYPE_CHECKING:
    from hanoi.verify.verdict import Verdict

_WHICH_BOARD = {"virtual": "Virtual board", "emulated": "Emulated Pico"}


@click.command()
@board_options
@options.simulated_config
@click.option("--rules", type=options.BOARD_RULE, help="Default: the board's own.")
@click.option("--disks", type=options.DISKS, help="Default: 16, or 10 under other rules.")
@options.source
@options.target
@options.position
@options.start
@options.count
@click.option(
    "--live", is_flag=True, help="Follow the real outputs, for --count moves or a solution."
)
@click.option(
    "--for", "duration_s", type=options.DURATION, help="With --live: follow for this long, like 8h."
)
@click.option("--pins/--no-pins", default=True, help="Have the chip capture its own pins.")
@click.option("--timeout", type=options.SECONDS, default=10, help="Seconds of silence to bear.")
def verify(
    config: Path | None,
    rules: str | None,
    disks: int | None,
    source: str | None,
    target: str | None,
    position: str | None,
    start: int,
    count: int | None,
    live: bool,
    duration_s: float | None,
    pins: bool,
    timeout: float,
    **choice: Any,
) -> None:
    """Check a board's moves, LEDs, pins and pace against a reference.

    It leaves the board's show, game, clock and arm as they are.
    """
    from hanoi.board.client import Board
    from hanoi.board.connect import connect
    from hanoi.verify import stages, verdicts
    from hanoi.verify.stream import Window, usual_disks

    def follow(board: Board, terminal: Terminal) -> Outcome:
        status = board.status()
        total = stages.moves_to_follow(status, count, duration_s)
        with terminal.progress("Verifying", total) as on_moves:
            verdict = board.verify_live(
                count, on_moves, duration_s=duration_s, stop=stop, pins=pins
            )
        soaked = f", for {verdicts.duration(verdict.seconds)} with no restart or gap" * bool(
            duration_s
        )
        right = f"Right: followed {counted(verdict.moves, 'move')} as the board made them{soaked}."
        facts = {"disks": status.disks, "start": status.move, "repeats": board.exchange.repeats}
        return verdict_outcome(verdict, right, facts | {"rules": status.rules})

    def check_solver(board: Board, terminal: Terminal) -> Outcome:
        its_rules = rules or board.rules()
        size = disks or (len(position) if position else usual_disks(its_rules))
        first, last = options.start_and_goal(size, source, target, position)
        moves = Window.of(Task(first, last[0], its_rules), start, count).count
        with terminal.progress("Verifying", moves) as on_moves:
            verdict = board.verify(
                target=last[0],
                position=first,
                start=start,
                count=moves,
                rules=its_rules,
                on_moves=on_moves,
                pins=pins,
            )
        right = (
            f"Right: moves {start + 1:,} to {start + moves:,} of {counted(len(first), 'disk')} "
            f"are legal{'' if its_rules == CLASSIC else f' under the {its_rules} rules'} and match "
            "the reference."
        )
        facts = {"disks": len(first), "start": start, "repeats": board.exchange.repeats}
        return verdict_outcome(verdict, right, facts | {"rules": its_rules})

    def work(port: str | None, terminal: Terminal) -> Outcome:
        with connect(port, config, timeout, real_time=False) as board:
            return (follow if live else check_solver)(board, terminal)

    if duration_s and (count is not None or not live):
        raise InputError("--for goes with --live, and takes the place of --count.")
    if live and (rules or disks or source or target or position or start):
        raise InputError(
            "--live follows the puzzle that the board is on. Leave out --rules, --disks, --from, "
            "--to, --position and --start; to change that puzzle, use `hanoi send new 4`."
        )
    with stop_on_signal() if live else nullcontext() as stop:
        run_on_boards(work, **choice)


def verdict_outcome(
    verdict: "Verdict", if_right: str, more_facts: dict[str, Any] | None = None
) -> Outcome:
    from hanoi.verify import verdicts

    facts = verdicts.as_json(verdict) | (more_facts or {})
    if verdict.wrong:
        return Outcome(verdicts.failure(verdict.wrong), str(verdict.wrong), facts, exit_status=1)
    headline = if_right if verdict.ok else verdicts.incomplete(verdict)
    text = f"{headline}\n{verdicts.what_was_checked(verdict)}"
    return Outcome(text, headline, facts, 0 if verdict.ok else streams.NO_VERDICT)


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
