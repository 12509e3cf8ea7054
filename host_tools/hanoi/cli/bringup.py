"""Commands for getting a newly built board to work."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from hanoi.cli import options, terminal_io
from hanoi.errors import HanoiError, InputError
from hanoi.files import quoted


@click.command()
@options.port
@options.simulated_config
@click.option("--leds", is_flag=True, help="Light each tower in turn, and echo the buttons.")
def doctor(port: str | None, config: Path | None, leds: bool) -> None:
    """Explain what is wrong with a board or its wiring."""
    from hanoi.board.client import Board
    from hanoi.board.connect import connect, open_link
    from hanoi.bringup.doctor import check_wiring, examine

    if leds:
        with connect(port, config) as board:
            check_wiring(board, 10, click.echo)
        return
    healthy = True
    with open_link(port, config) as link:
        for finding in examine(Board(link)):
            click.echo(f"{'ok     ' if finding.healthy else 'problem'}  {finding.text}")
            healthy &= finding.healthy
    sys.exit(0 if healthy else 2)


@click.command()
@options.port
@click.option("--config", type=options.FILE, default=options.DEFAULT_CONFIG, show_default=True)
def calibrate(port: str | None, config: Path) -> None:
    """Teach the servos their positions, from the keyboard."""
    from hanoi.board.connect import SIMULATED_PORTS, connect
    from hanoi.bringup.calibrate import Calibration
    from hanoi.cli.keyboard import keyboard
    from hanoi.config.file import load
    from hanoi.config.unfinished import UnfinishedCalibration

    settings = load(config)
    if not terminal_io.is_terminal():
        raise InputError("Calibration reads the keyboard. Run it in a terminal.")
    unfinished = UnfinishedCalibration(config, settings)
    earlier_us = unfinished.load()
    question = (
        f"An unfinished calibration has {len(earlier_us)} of the positions. Go on from there?"
    )
    if earlier_us and not click.confirm(question, default=True):
        earlier_us = []
    with connect(port, config if port in SIMULATED_PORTS else None) as board, keyboard() as keys:
        calibration = Calibration(
            board,
            settings,
            keys,
            say=lambda text: click.echo(f"\n{text}"),
            show_width=lambda width_us: click.echo(f"\r  {width_us} µs ", nl=False),
        )
        calibration.resume(earlier_us, unfinished.save)
        click.echo("Up and down move a servo, left and right fine-tune. Enter accepts, q quits.")
        try:
            taught = calibration.teach()
            _save_calibration(config, taught)
            unfinished.discard()
            calibration.rehearse(taught)
        finally:
            with suppress(HanoiError):
                board.send("release")
            if unfinished.load():
                options.say("\nWhat you accepted is kept. Run the same command to go on.")
    click.echo(f"\nIf that looked right, run: hanoi flash --config {quoted(config)}")
    if settings.servos.kind == "arm":
        click.echo(
            f"With the disks on A, start with: hanoi send confirm {'A' * settings.puzzle.disks}"
        )
    else:
        click.echo("Then start the pointer with: hanoi send run")


def _save_calibration(config: Path, taught: dict[str, Any]) -> None:
    from hanoi.config.file import update_servos

    try:
        update_servos(config, taught)
    except InputError as error:
        lines = "".join(f"\n{key} = {value}" for key, value in taught.items())
        raise InputError(f"\n{error}\nAdd these under [servos] yourself:{lines}") from error
    click.echo(f"\nSaved in {config}.")
