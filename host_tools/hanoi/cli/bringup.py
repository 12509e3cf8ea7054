"""Commands for getting a newly built board to work."""

import sys
from pathlib import Path

import click

from hanoi.cli import options, streams, terminal_io
from hanoi.errors import InputError


@click.command()
@options.port
@options.simulated_config
@click.option("--leds", is_flag=True, help="Light each tower in turn, and report button presses.")
def doctor(port: str | None, config: Path | None, leds: bool) -> None:
    """Explain what is wrong with a board or its wiring."""
    from hanoi.board.client import Board
    from hanoi.board.connect import connect, open_link
    from hanoi.bringup.doctor import check_wiring, examine

    if leds:
        with connect(port, config) as board:
            check_wiring(board, listen_s=10, say=click.echo)
        return
    healthy = True
    with open_link(port, config) as link:
        for finding in examine(Board(link)):
            click.echo(f"{'ok     ' if finding.healthy else 'problem'}  {finding.text}")
            healthy &= finding.healthy
    sys.exit(0 if healthy else streams.NO_VERDICT)


@click.command()
@options.port
@click.option("--config", type=options.FILE, default=options.DEFAULT_CONFIG, show_default=True)
def calibrate(port: str | None, config: Path) -> None:
    """Teach the servos their positions, from the keyboard."""
    from hanoi.board.connect import SIMULATED_PORTS, connect
    from hanoi.bringup.calibrate_session import calibrate_and_save, positions_to_reuse
    from hanoi.config.file import load

    settings = load(config)
    if not terminal_io.is_terminal():
        raise InputError("Calibration reads the keyboard. Run it in a terminal.")
    earlier_us = positions_to_reuse(config, settings)
    with connect(port, config if port in SIMULATED_PORTS else None) as board:
        calibrate_and_save(board, config, settings, earlier_us)
