"""Commands for a board that is running."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hanoi.board import wording
from hanoi.cli import options
from hanoi.errors import InputError

if TYPE_CHECKING:
    from hanoi.protocol.status import Status


@click.command()
@options.port
@options.simulated_config
@options.as_json
def status(port: str | None, config: Path | None, as_json: bool) -> None:
    """Say what a board is doing, and how its games have gone."""
    from hanoi.board.connect import connect
    from hanoi.protocol.scores import Scores

    with connect(port, config) as board:
        now = board.status()
        scores = Scores.read(board.send("scores"))
    if as_json:
        click.echo(json.dumps(now.as_json() | scores.as_json()))
    else:
        _show_status(now, wording.scores_summary(scores))


def _show_status(status: "Status", more_lines: Sequence[str] = ()) -> None:
    from hanoi.board import clock_module
    from hanoi.drawing import towers

    lines = wording.summary(status)
    if status.servos:
        lines.append(wording.servo_summary(status))
    if advice := wording.how_to_wake(status):
        lines.append(advice)
    lines += [wording.settings_summary(status), *clock_module.summary(status), *more_lines]
    click.echo("\n".join([*lines, "", towers.draw(status.position)]))


@click.command(context_settings={"ignore_unknown_options": True})
@options.port
@options.simulated_config
@click.argument("command", nargs=-1, required=True)
def send(port: str | None, config: Path | None, command: tuple[str, ...]) -> None:
    """Send one serial command. `hanoi send help` lists them."""
    from hanoi.board.client import Board
    from hanoi.board.connect import open_link

    # There is no check of the firmware's version here, so that `stop` always reaches an arm.
    with Board(open_link(port, config)) as board:
        reply = board.send(" ".join(command))
    fields = [f"{key}={value}" for key, value in reply.items()]
    click.echo("\n".join(reply.notes + fields) or "ok")


@click.command()
@options.port
@options.simulated_config
@click.option("--since", help="The date of move 0, like 2020-01-01 or 1883-11-01T12:00.")
@click.option("--move-ms", type=options.MOVE_MS, help="With --since: the pace. Default: 1000.")
def clock(port: str | None, config: Path | None, since: str | None, move_ms: int | None) -> None:
    """Set the 64-disk clock, and the clock module.

    With --since, the 64-disk clock stands as if it had run since that date, in place of its
    present count. A date with no time zone is UTC. With or without it, a DS3231 clock module
    is given this computer's time.
    """
    from hanoi.board.clock import set_clock, set_module, unix_s_of
    from hanoi.board.connect import connect

    if move_ms and since is None:
        raise InputError("--move-ms goes with --since, the date of move 0.")
    since_s = None if since is None else unix_s_of(since)
    with connect(port, config) as board:
        if since_s is None:
            set_module(board)
        else:
            set_clock(board, since_s, move_ms or 1000)
        _show_status(board.status())
