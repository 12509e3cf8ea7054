"""Commands for getting a newly built board to work."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.errors import HanoiError, InputError

# Arrow keys as Unix terminals and Windows send them, and keys that any terminal has.
_JOG_KEYS_US = {
    **dict.fromkeys(["\x1b[A", "\x1bOA", "\xe0H", "]"], 25),
    **dict.fromkeys(["\x1b[B", "\x1bOB", "\xe0P", "["], -25),
    **dict.fromkeys(["\x1b[C", "\x1bOC", "\xe0M", "+", "="], 3),
    **dict.fromkeys(["\x1b[D", "\x1bOD", "\xe0K", "-"], -3),
}


@click.command()
@options.port
@options.simulated_config
@click.option("--leds", is_flag=True, help="Light each tower in turn, and echo the buttons.")
def doctor(port: str | None, config: Path | None, leds: bool) -> None:
    """Explain what is wrong with a board or its wiring."""
    from hanoi.board.client import Board
    from hanoi.operations.connect import connect, open_link
    from hanoi.operations.doctor import check_wiring, examine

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
    from hanoi.config.file import load, update_servos
    from hanoi.operations.calibrate import Calibration
    from hanoi.operations.connect import SIMULATED_PORTS, connect

    settings, keys = load(config), _jog_keys()
    if not sys.stdin.isatty():
        raise InputError("Calibration reads the keyboard. Run it in a terminal.")
    with connect(port, config if port in SIMULATED_PORTS else None) as board:
        calibration = Calibration(
            board,
            settings,
            adjust=lambda: next(keys),
            say=lambda text: click.echo(f"\n{text}"),
            show_width=lambda width_us: click.echo(f"\r  {width_us} µs ", nl=False),
        )
        click.echo("Up and down move a servo, left and right fine-tune. Enter accepts, q quits.")
        try:
            taught = calibration.teach()
            try:
                update_servos(config, taught)
            except InputError as error:
                lines = "".join(f"\n{key} = {value}" for key, value in taught.items())
                raise InputError(f"\n{error}\nAdd these under [servos] yourself:{lines}") from error
            click.echo(f"\nSaved in {config}.")
            calibration.rehearse(taught)
        finally:
            with suppress(HanoiError):
                board.ask("release")
    click.echo(f"\nIf that looked right, run: hanoi flash --config {config}")
    if settings.servos.kind == "arm":
        click.echo(
            f"With the disks on A, start with: hanoi send confirm {'A' * settings.puzzle.disks}"
        )


def _jog_keys() -> Iterator[int | None]:
    """A change in microseconds for each key, and None for Enter."""
    while True:
        for key in re.findall(r"\x1b[\[O].|\xe0.|.", click.getchar(), re.DOTALL):
            if key in "qQ\x1b":
                raise click.Abort
            if key in "\r\n":
                yield None
            elif key in _JOG_KEYS_US:
                yield _JOG_KEYS_US[key]
