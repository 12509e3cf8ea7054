"""A whole run of `hanoi calibrate` in the terminal, from the first key to the saved config."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from hanoi.board.client import Board
from hanoi.bringup.calibrate import Calibration
from hanoi.bringup.keyboard import keyboard
from hanoi.config.file import update_servos
from hanoi.config.schema import Config
from hanoi.config.unfinished import UnfinishedCalibration
from hanoi.errors import HanoiError, InputError
from hanoi.files import quoted


def positions_to_reuse(path: Path, config: Config) -> list[int]:
    """The pulse widths from a run that was cut short, if the user wants to go on from there."""
    earlier_us = UnfinishedCalibration(path, config).load()
    question = (
        f"An unfinished calibration has {len(earlier_us)} of the positions. Go on from there?"
    )
    return earlier_us if earlier_us and click.confirm(question, default=True) else []


def calibrate_and_save(board: Board, path: Path, config: Config, earlier_us: list[int]) -> None:
    """The servos are released at the end, however the run ends."""
    unfinished = UnfinishedCalibration(path, config)
    with keyboard() as keys:
        calibration = Calibration(
            board,
            config,
            keys,
            say=lambda text: click.echo(f"\n{text}"),
            show_width=lambda width_us: click.echo(f"\r  {width_us} µs ", nl=False),
        )
        calibration.resume(earlier_us, unfinished.save)
        click.echo("Up and down move a servo, left and right fine-tune. Enter accepts, q quits.")
        try:
            taught = calibration.teach()
            _save(path, taught)
            unfinished.discard()
            calibration.rehearse(taught)
        finally:
            with suppress(HanoiError):
                board.send("release")
            if unfinished.load():
                click.echo("\nWhat you accepted is kept. Run the same command to go on.", err=True)
    click.echo(f"\nIf that looked right, run: hanoi flash --config {quoted(path)}")
    if config.servos.kind == "arm":
        click.echo(
            f"With the disks on A, start with: hanoi send confirm {'A' * config.puzzle.disks}"
        )
    else:
        click.echo("Then start the pointer with: hanoi send run")


def _save(path: Path, taught: dict[str, Any]) -> None:
    """If the file cannot be written, the values are printed, so that the work is not lost."""
    try:
        update_servos(path, taught)
    except InputError as error:
        lines = "".join(f"\n{key} = {value}" for key, value in taught.items())
        raise InputError(f"\n{error}\nAdd these under [servos] yourself:{lines}") from error
    click.echo(f"\nSaved in {path}.")
