"""Commands that write a first config."""

import sys
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.cli.install import installed_outcome
from hanoi.cli.terminal_io import Terminal
from hanoi.config.builds import BUILDS
from hanoi.errors import InputError
from hanoi.files import quoted, write_whole


@click.command()
@click.argument("file", type=options.FILE, default=options.DEFAULT_CONFIG)
@click.option(
    "--build",
    type=click.Choice(list(BUILDS), case_sensitive=False),
    help="Start from this build. matrix is an 8×32 panel, and square is 16×16.",
)
def init(file: Path, build: str | None) -> None:
    """Write a commented hanoi.toml."""
    from hanoi.config.builds import template_for
    from hanoi.config.file import template

    if file.exists():
        raise InputError(f"{file} is already there. Edit it, or name another file.")
    write_whole(file, (template_for(build) if build else template()).encode())
    command = "sim --pi-gpio 18" if build == "pi" else "flash"
    click.echo(f"Wrote {file}. Edit it, then run: hanoi {command} --config {quoted(file)}")


@click.command()
@options.port
@click.option(
    "--config",
    type=options.FILE,
    default=options.DEFAULT_CONFIG,
    show_default=True,
    help="The file to write. If it exists, only its LED settings are changed.",
)
@options.model
@options.micropython
@options.yes
def setup(port: str | None, config: Path, model: str | None, uf2: Path | None, yes: bool) -> None:
    """Find out how the LEDs are wired, and start the show.

    It lights a few LEDs at a time and asks what you see. Then it writes the config, and flashes it.
    """
    from hanoi.board.connect import SIMULATED_PORTS
    from hanoi.bringup.led_setup import set_up
    from hanoi.config.file import read_text
    from hanoi.image.firmware import bundle
    from hanoi.install.flash import reach

    def save(toml: str) -> None:
        write_whole(config, toml.encode())
        options.say(f"Saved the wiring in {config}")

    if port in SIMULATED_PORTS:
        raise InputError(f"The {port} board has no LEDs to look at. Plug in a real board.")
    if not config.parent.is_dir():
        raise InputError(
            f"There is no folder {config.parent}. Choose another place for the config."
        )
    toml, firmware, terminal = (
        read_text(config) if config.exists() else None,
        bundle(),
        Terminal(yes),
    )
    with reach(port, uf2, model, terminal.choose_model, terminal.say) as link:
        installed = set_up(link, firmware, toml, terminal.ask, terminal.dialogue(), save, config)
    outcome = installed_outcome("Set up, and showing the towers.", installed.verdict)
    click.echo(outcome.text)
    sys.exit(outcome.exit_status)
