"""Commands for other people's solvers: run a program, or play its list of moves."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import marking, options
from hanoi.errors import Change, InputError
from hanoi.puzzle.rules import BOARD_RULES, RULES

if TYPE_CHECKING:
    from hanoi.programs.referee import Outcome

_move_ms = click.option(
    "--move-ms", type=options.MOVE_MS, help="Milliseconds for each move. Default: 600."
)


@click.command()
@click.argument("file", type=options.FILE)
@options.port
@options.simulated_config
@click.option("--disks", type=options.DISKS, help="The answer to the program's input().")
@click.option(
    "--rules",
    type=click.Choice(list(RULES), case_sensitive=False),
    help="Hold it to these rules. Default: those that it names, or else the board's.",
)
@_move_ms
@click.option(
    "--timeout",
    "limit_s",
    type=options.SECONDS,
    default="10",
    help="Stop it after this many seconds without a move. Default: 10.",
)
@click.option(
    "--list-moves",
    is_flag=True,
    help="Use no board: run it here for --disks, and print its moves. This is for check --run.",
)
@options.as_json
def run(
    file: Path,
    port: str | None,
    config: Path | None,
    disks: int | None,
    rules: str | None,
    move_ms: int | None,
    limit_s: float,
    list_moves: bool,
    as_json: bool,
) -> None:
    """Run your own solver on the board, and judge its moves.

    FILE is a Python program that calls board.set_up and board.move, or that prints its moves.
    Nothing is installed, and the board goes on as before afterwards. With --port virtual the
    program runs on this computer instead.
    """
    from hanoi.programs import running

    source = running.read_program(file)
    if list_moves:
        sys.exit(running.print_moves(source, file.name, disks, rules, limit_s))

    def show(text: str) -> None:
        click.echo(text, nl=False, err=as_json)

    request = running.request_for(source, file.name, disks, rules, move_ms, limit_s, show)
    outcome, ending = running.run_program(request, port, config)
    click.echo(ending.traceback, nl=False, err=True)
    if as_json:
        click.echo(json.dumps(outcome.facts()))
    else:
        _show_outcome(outcome)
    sys.exit(outcome.exit_status)


def _show_outcome(outcome: "Outcome") -> None:
    from hanoi.drawing import towers

    click.echo(outcome.message, err=outcome.exit_status == 2)
    if outcome.position:
        click.echo(f"\n{towers.draw(outcome.position, outcome.pegs)}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@options.port
@options.simulated_config
@marking.list_options
@_move_ms
@options.start
def show(
    file: Path, port: str | None, config: Path | None, move_ms: int | None, start: int, **given: Any
) -> None:
    """Play a list of moves on the towers, up to its mistake. FILE may be - for stdin.

    It reads whatever `hanoi check` reads. With no board, it plays in the terminal alone.
    """
    from hanoi.board import discovery
    from hanoi.board.connect import connect
    from hanoi.marking.report import Given
    from hanoi.programs import playback

    report = marking.mark_list(file, Given(**given), in_class=False)
    if report.verdict == "none":
        raise InputError(report.message)
    uses_board = bool(port or config or discovery.micropython_ports())
    if uses_board and report.rules not in BOARD_RULES:
        if port:
            raise InputError(
                "The board has only three towers.", Change("port", "", "Leave out {}.")
            )
        options.say("The board has only three towers, so this plays in the terminal alone.")
        uses_board = False
    with connect(port, config) if uses_board else nullcontext() as board:
        playback.play(report, board, move_ms or playback.DEFAULT_MOVE_MS, start)
    click.echo(report.message)
    sys.exit(report.exit_status)
