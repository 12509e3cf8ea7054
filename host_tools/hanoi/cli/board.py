"""Commands for boards that are running."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options
from hanoi.cli.several import Outcome, board_options, run_on_boards
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError

if TYPE_CHECKING:
    from hanoi.board.client import Board


@click.command()
@board_options
@options.simulated_config
def status(config: Path | None, **choice: Any) -> None:
    """Say what a board is doing, and how its games have gone."""
    from hanoi.board.connect import connect

    def work(port: str | None, _: Terminal) -> Outcome:
        with connect(port, config) as board:
            return _status_outcome(board)

    run_on_boards(work, **choice)


def _status_outcome(board: "Board") -> Outcome:
    from hanoi.board import wording
    from hanoi.drawing import towers
    from hanoi.protocol.scores import Scores

    now, scores = board.status(), Scores.read(board.send("scores"))
    return Outcome(
        text=f"{wording.full_report(now, scores)}\n\n{towers.draw(now.position)}",
        row=wording.short_report(now),
        facts=now.as_json() | scores.as_json(),
    )


@click.command(context_settings={"ignore_unknown_options": True})
@board_options
@options.simulated_config
@click.argument("command", nargs=-1, required=True)
def send(config: Path | None, command: tuple[str, ...], **choice: Any) -> None:
    """Send one serial command. `hanoi send help` lists them."""
    from hanoi.board.client import Board
    from hanoi.board.connect import open_link

    def work(port: str | None, _: Terminal) -> Outcome:
        # There is no check of the firmware's version here, so that `stop` always reaches an arm.
        with Board(open_link(port, config)) as board:
            reply = board.send(" ".join(command))
        fields = [f"{key}={value}" for key, value in reply.items()]
        return Outcome(
            text="\n".join(reply.notes + fields) or "ok",
            row="\n".join([*reply.notes, " ".join(fields)]).strip(),
            facts={"ok": True, "reply": reply, "notes": reply.notes},
        )

    run_on_boards(work, **choice)


@click.command()
@board_options
@options.simulated_config
@click.option("--since", help="The date of move 0, like 2020-01-01 or 1883-11-01T12:00.")
@click.option("--move-ms", type=options.MOVE_MS, help="With --since: the pace. Default: 1000.")
def clock(config: Path | None, since: str | None, move_ms: int | None, **choice: Any) -> None:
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

    def work(port: str | None, _: Terminal) -> Outcome:
        with connect(port, config) as board:
            if since_s is None:
                set_module(board)
            else:
                set_clock(board, since_s, move_ms or 1000)
            return _status_outcome(board)

    run_on_boards(work, **choice)


@click.command("name")
@click.argument("name", required=False)
@click.option("--port", "-p", help="The board's port or present name. Default: the one Pico.")
@click.option("--forget", is_flag=True, help="Take this name away.")
def name_board(name: str | None, port: str | None, forget: bool) -> None:
    """Give a board a name that --port accepts, or list the boards.

    The names are kept on this computer.
    """
    from hanoi.board import names, selection
    from hanoi.board.connect import SIMULATED_PORTS, open_link, serial_port

    if name is None:
        if port or forget:
            raise InputError("Give the name too, as in `hanoi name lobby`.")
        click.echo(selection.table())
    elif forget:
        names.forget(name)
    elif port in SIMULATED_PORTS:
        raise InputError(f"The {port} board lasts for one command. Name a real board's port.")
    else:
        port = serial_port(port)
        open_link(port).close()  # so that a mistyped port is not given a name
        names.give(name, port)
        click.echo(f"The board on {port} is now called {name.lower()}.")
