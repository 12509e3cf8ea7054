"""Commands that show a board in the terminal, or record it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hanoi.cli import options
from hanoi.errors import GapError, InputError
from hanoi.puzzle.moves import CLASSIC
from hanoi_firmware.defaults import MENU_DISKS

if TYPE_CHECKING:
    from hanoi.board.client import Board

_disks = click.option("--disks", type=options.DISKS, help="Change the board to this many disks.")
_rules = click.option("--rules", type=options.BOARD_RULE, help="Change the board to these rules.")
_move_ms = click.option("--move-ms", type=options.MOVE_MS, help="Change the board to this pace.")


def _set_up(board: "Board", rules: str | None, disks: int | None, move_ms: int | None) -> None:
    if rules:
        board.send(f"rules {rules}")
    if move_ms:
        board.pace(move_ms)
    if disks:
        board.new(disks)
        board.run()


@click.command()
@options.port
@options.simulated_config
@_rules
@_disks
@_move_ms
@click.option(
    "--once",
    is_flag=True,
    help="Only watch, and exit after one solution or at the first wrong move.",
)
def watch(
    port: str | None,
    config: Path | None,
    rules: str | None,
    disks: int | None,
    move_ms: int | None,
    once: bool,
) -> None:
    """Show the LEDs live, and control the board."""
    from hanoi.board.connect import connect
    from hanoi.board.remote import Remote
    from hanoi.verify import wording

    @contextmanager
    def connection() -> Iterator["Board"]:
        with connect(port, config) as board:
            if remote.view is None:  # only the first connection changes the board
                _set_up(board, rules, disks, move_ms)
            yield board

    once = once or not (sys.stdout.isatty() and sys.stdin.isatty())
    remote = Remote(connection, once)
    with remote:
        if once:
            from hanoi.terminal.spectate import spectate

            spectate(remote)
        else:
            from hanoi.terminal.watch import WatchApp

            app = WatchApp(remote)
            app.run()
            for outcome in app.recorder.finish():
                options.say(outcome)
    verdict = remote.verdict
    if verdict.wrong:
        click.echo(wording.failure(verdict.wrong))
        sys.exit(1)
    click.echo(wording.running(verdict))
    if verdict.gap:
        raise GapError(verdict.gap)


@click.command()
@options.port
@options.simulated_config
@_rules
@_disks
@_move_ms
@click.option("--output", "-o", type=options.FILE, required=True, help="A .gif file.")
@click.option(
    "--seconds", type=options.SECONDS, help="Default: the solution, up to 60; or the game."
)
@click.option("--game", is_flag=True, help="Record a game. A simulated board plays a perfect one.")
@click.option(
    "--presses",
    help="Play these in a game: pegs, H for a hint, U to undo, . to wait; like 'AC AB'.",
)
def record(
    port: str | None,
    config: Path | None,
    rules: str | None,
    disks: int | None,
    move_ms: int | None,
    output: Path,
    seconds: float | None,
    game: bool,
    presses: str | None,
) -> None:
    """Save the board's own frames as a GIF."""
    from hanoi.board.connect import connect
    from hanoi.terminal import record
    from hanoi.terminal.recording import LONGEST_S, Recording

    options.check_suffix(output, ".gif")
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent}. Make it, or choose another.")
    if seconds and seconds > LONGEST_S:
        raise InputError(f"A recording can be up to {LONGEST_S} seconds. Lower --seconds.")
    script = None if presses is None else record.read_presses(presses)
    if (game or script) and move_ms:
        raise InputError("A game has no pace. Leave out --move-ms.")
    with connect(port, config, real_time=False) as board:
        if game or script:
            _set_up(board, rules, None, None)
            recording = Recording(seconds or LONGEST_S)
            record.film_game(board, recording, disks, script, options.say)
        else:
            _set_up(board, rules, disks, move_ms)
            recording = Recording(seconds or record.natural_length_s(board))
            record.film_show(board, recording, options.say)
    recording.save(output)
    options.say(f"Wrote {output}, {recording.length_s:.1f} seconds long")


@click.command()
@click.argument("disks", metavar="[N]", type=click.IntRange(1, MENU_DISKS), default=3)
@_rules
def play(disks: int, rules: str | None) -> None:
    """Play on screen with N disks, with no answers and no time limit.

    It needs no board. To play on one, press p in hanoi watch.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The game needs a terminal. Run it with no pipe or redirection.")
    from hanoi.board.connect import connect
    from hanoi.board.remote import Remote
    from hanoi.terminal.play import PlayApp, open_game, scores

    with Remote(lambda: open_game(connect("virtual"), disks, rules or CLASSIC)) as remote:
        app = PlayApp(remote, disks)
        app.run()
    if app.fewest:
        click.echo(scores(app.fewest))
