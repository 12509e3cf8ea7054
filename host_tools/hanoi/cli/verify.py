"""Commands that end in a verdict or a measurement."""

import json
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options, streams
from hanoi.cli.several import Outcome, board_options, run_on_boards
from hanoi.cli.stopping import stop_on_signal
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError
from hanoi.puzzle.moves import Task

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
@click.option(
    "--timeout", type=options.SECONDS, default=10, help="Seconds to wait for a silent board."
)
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
    from hanoi.board.connect import connect
    from hanoi.board.verifying import check_live, check_solver
    from hanoi.verify.stream import usual_disks

    def work(port: str | None, terminal: Terminal) -> Outcome:
        progress = partial(terminal.progress, "Verifying")
        with connect(port, config, timeout, real_time=False) as board:
            if live:
                return verdict_outcome(*check_live(board, count, duration_s, stop, pins, progress))
            its_rules = rules or board.rules()
            size = disks or (len(position) if position else usual_disks(its_rules))
            first, last = options.start_and_goal(size, source, target, position)
            task = Task(first, last[0], its_rules)
            return verdict_outcome(*check_solver(board, task, start, count, pins, progress))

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
    from hanoi.verify import wording

    facts = wording.as_json(verdict) | (more_facts or {})
    if verdict.wrong:
        return Outcome(wording.failure(verdict.wrong), str(verdict.wrong), facts, exit_status=1)
    headline = if_right if verdict.ok else wording.incomplete(verdict)
    text = f"{headline}\n{wording.what_was_checked(verdict)}"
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
    click.echo(json.dumps(figures) if as_json else operation.table(figures))
