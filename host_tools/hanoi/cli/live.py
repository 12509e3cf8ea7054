"""Commands for a board that is running."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hanoi.cli import options
from hanoi.errors import GapError, InputError
from hanoi.views import words
from hanoi_firmware.defaults import LONGEST_MOVE_MS

if TYPE_CHECKING:
    from hanoi.board.client import Board
    from hanoi.protocol.status import Status

_MOVE_MS = click.IntRange(1, LONGEST_MOVE_MS)
_disks = click.option("--disks", type=options.DISKS, help="Change the board to this many disks.")
_move_ms = click.option("--move-ms", type=_MOVE_MS, help="Change the board to this pace.")


def _set_up(board: "Board", disks: int | None, move_ms: int | None) -> None:
    if move_ms:
        board.pace(move_ms)
    if disks:
        board.new(disks)
        board.run()


@click.command()
@options.port
@options.simulated_config
@_disks
@_move_ms
@click.option("--once", is_flag=True, help="No controls: follow one solution, or up to a fault.")
def watch(
    port: str | None, config: Path | None, disks: int | None, move_ms: int | None, once: bool
) -> None:
    """Show the LEDs live, and control the board."""
    from hanoi.operations.connect import connect
    from hanoi.operations.remote import Remote
    from hanoi.views import verdicts

    @contextmanager
    def connection() -> Iterator["Board"]:
        with connect(port, config) as board:
            if remote.view is None:
                _set_up(board, disks, move_ms)
            yield board

    once = once or not (sys.stdout.isatty() and sys.stdin.isatty())
    remote = Remote(connection, once)
    with remote:
        if once:
            from hanoi.views.spectate import spectate

            spectate(remote)
        else:
            from hanoi.views.watch import WatchApp

            app = WatchApp(remote)
            app.run()
            for outcome in app.recorder.finish():
                options.say(outcome)
    onlooker = remote.onlooker
    if onlooker.wrong:
        click.echo(verdicts.failure(onlooker.wrong))
        sys.exit(1)
    click.echo(verdicts.running(onlooker))
    if onlooker.gap:
        raise GapError(onlooker.gap)


@click.command()
@options.port
@options.simulated_config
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
    disks: int | None,
    move_ms: int | None,
    output: Path,
    seconds: float | None,
    game: bool,
    presses: str | None,
) -> None:
    """Save the board's own frames as a GIF."""
    from hanoi.operations import record
    from hanoi.operations.connect import connect
    from hanoi.views.recording import LONGEST_S, Recording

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
            recording = Recording(seconds or LONGEST_S)
            record.film_game(board, recording, disks, script, options.say)
        else:
            _set_up(board, disks, move_ms)
            recording = Recording(seconds or record.natural_length_s(board))
            record.film_show(board, recording, options.say)
    recording.save(output)
    options.say(f"Wrote {output}, {recording.length_s:.1f} seconds long")


@click.command()
@options.port
@options.simulated_config
@options.as_json
def status(port: str | None, config: Path | None, as_json: bool) -> None:
    """Say what a board is doing, and how its games have gone."""
    from hanoi.operations.connect import connect
    from hanoi.protocol.scores import Scores

    with connect(port, config) as board:
        now = board.status()
        # Firmware that reports no power is too old to keep scores.
        scores = Scores.read(board.send("scores")) if now.power else None
    if as_json:
        click.echo(json.dumps(now.as_json() | (scores.as_json() if scores else {})))
    else:
        _show_status(now, words.scores_summary(scores) if scores else [])


def _show_status(status: "Status", more_lines: Sequence[str] = ()) -> None:
    from hanoi.views import clock_module, towers

    lines = words.summary(status)
    if status.servos:
        lines.append(words.servo_summary(status))
    if advice := words.how_to_wake(status):
        lines.append(advice)
    lines += [*words.settings_summary(status), *clock_module.summary(status), *more_lines]
    click.echo("\n".join([*lines, "", towers.draw(status.position)]))


@click.command(context_settings={"ignore_unknown_options": True})
@options.port
@options.simulated_config
@click.argument("command", nargs=-1, required=True)
def send(port: str | None, config: Path | None, command: tuple[str, ...]) -> None:
    """Send one serial command. `hanoi send help` lists them."""
    from hanoi.operations.connect import connect

    with connect(port, config) as board:
        reply = board.send(" ".join(command))
    fields = [f"{key}={value}" for key, value in reply.items()]
    click.echo("\n".join(reply.notes + fields) or "ok")


@click.command()
@options.port
@options.simulated_config
@click.option("--since", help="The date of move 0, like 2020-01-01 or 1883-11-01T12:00.")
@click.option("--move-ms", type=_MOVE_MS, help="With --since: the pace. Default: 1000.")
def clock(port: str | None, config: Path | None, since: str | None, move_ms: int | None) -> None:
    """Set the 64-disk clock, and the clock module.

    With --since, the 64-disk clock stands as if it had run since that date, in place of its
    present count. A date with no time zone is UTC. With or without it, a DS3231 clock module
    is given this computer's time.
    """
    from hanoi.operations.clock import set_clock, set_module, unix_s_of
    from hanoi.operations.connect import connect

    if move_ms and since is None:
        raise InputError("--move-ms goes with --since, the date of move 0.")
    since_s = None if since is None else unix_s_of(since)
    with connect(port, config) as board:
        if since_s is None:
            set_module(board)
        else:
            set_clock(board, since_s, move_ms or 1000)
        _show_status(board.status())


@click.command()
@click.option("--port", "-p", type=click.Choice(["virtual", "emulated"]), default="virtual")
@options.simulated_config
@click.option("--tcp", type=click.IntRange(0, 65535), help="Use this loopback port; 0 picks one.")
@click.option("--bare", is_flag=True, help="An emulated Pico with only MicroPython on it.")
@click.option("--pi-gpio", type=int, help="Also drive a real strip on this Raspberry Pi pin.")
def sim(port: str, config: Path | None, tcp: int | None, bare: bool, pi_gpio: int | None) -> None:
    """Serve a simulated board to other tools, until Ctrl-C."""
    import threading

    from hanoi.operations.connect import emulate, open_link
    from hanoi.transports.server import Pty, Tcp, serve

    if bare and (port != "emulated" or config):
        raise InputError("--bare goes with --port emulated, and with no --config.")
    board = emulate({}) if bare else open_link(port, config)
    with ExitStack() as cleanup, suppress(KeyboardInterrupt):
        if pi_gpio is not None:
            from hanoi.operations.pi import light_strip

            cleanup.enter_context(light_strip(board, pi_gpio))
        end = Pty() if tcp is None else Tcp(tcp)
        click.echo(end.name)
        options.say(f"Serving the {port} board. Try: hanoi watch --port {end.name}")
        serve(board, end, threading.Event())
