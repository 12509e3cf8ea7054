"""Commands for building a board and bringing it up."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.cli.proving import show_wrong_move
from hanoi.errors import HanoiError, InputError
from hanoi.files import write_whole

_config = click.option("--config", type=options.FILE, help="A hanoi.toml. Default: the defaults.")
_folder = click.option("--output", "-o", type=options.FOLDER, required=True, help="A folder.")
# Arrow keys as Unix terminals and Windows send them, and keys that any terminal has.
_JOG_KEYS_US = {
    **dict.fromkeys(["\x1b[A", "\x1bOA", "\xe0H", "]"], 25),
    **dict.fromkeys(["\x1b[B", "\x1bOB", "\xe0P", "["], -25),
    **dict.fromkeys(["\x1b[C", "\x1bOC", "\xe0M", "+", "="], 3),
    **dict.fromkeys(["\x1b[D", "\x1bOD", "\xe0K", "-"], -3),
}


@click.command()
@click.argument("file", type=options.FILE, default=options.DEFAULT_CONFIG)
def init(file: Path) -> None:
    """Write a commented hanoi.toml."""
    from hanoi.config.file import template

    if file.exists():
        raise InputError(f"{file} is already there. Edit it, or name another file.")
    write_whole(file, template().encode())
    click.echo(f"Wrote {file}. Edit it, then run: hanoi flash --config {file}")


@click.command()
@options.port
@click.option("--config", type=options.FILE, help="A hanoi.toml. Default: keep the board's.")
@click.option("--board", "model", type=options.MODEL, help="Which Pico is in BOOTSEL mode.")
@options.micropython
def flash(port: str | None, config: Path | None, model: str | None, uf2: Path | None) -> None:
    """Put the firmware on a Pico, and check it."""
    from hanoi.config.file import load
    from hanoi.operations import flash as operation

    def choose_model(names: list[str]) -> str:
        if not sys.stdin.isatty():
            raise InputError(f"Say which Pico this is, with --board {' or '.join(names)}.")
        return click.prompt("Which Pico is it", type=click.Choice(names), err=True)

    options.mention_unused_config(config)
    settings = load(config) if config else None
    with operation.reach(port, uf2, model, choose_model, options.say) as link:
        verdict = operation.flash(link, settings, options.say)
    if verdict.wrong:
        show_wrong_move(verdict.wrong)
        sys.exit(1)
    click.echo(f"Flashed and running. A check of {verdict.moves:,} moves found all of them right.")


@click.command()
@click.option("--output", "-o", type=options.FILE, required=True, help="The .uf2 file to write.")
@click.option("--board", "name", type=options.MODEL, default="pico", show_default=True)
@_config
@options.micropython
def image(output: Path, name: str, config: Path | None, uf2: Path | None) -> None:
    """Write one UF2 with MicroPython, firmware and config."""
    from hanoi.config.file import load
    from hanoi.image import build, micropython
    from hanoi.image.boards import MODELS

    options.mention_unused_config(config)
    options.check_suffix(output, ".uf2")
    model, files = MODELS[name], build.board_files(load(config).for_board())
    source = micropython.obtain(model, uf2)
    if output.resolve() == source.resolve():
        raise InputError(f"{output} is the MicroPython file itself. Choose another name.")
    write_whole(output, build.combine(micropython.read_for(model, source), model, files))
    click.echo(
        f"Wrote {output} for the {model.title}, with {source.name}.\n"
        "Hold BOOTSEL, plug the board in, and copy this file to its drive.\n"
        "That replaces all the board's files, saved progress too; `hanoi flash` keeps them."
    )


@click.command()
@_folder
@_config
def package(output: Path, config: Path | None) -> None:
    """Write the firmware as a package for mpremote mip."""
    from hanoi.config.file import load
    from hanoi.operations.package import write_package

    options.mention_unused_config(config)
    write_package(output, load(config))
    click.echo(
        f"mpremote mip install {output / 'package.json'}\n"
        f"mpremote cp {output / 'main.py'} {output / 'hanoi.json'} :   # replaces the board's own"
    )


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
@_folder
@_config
def wiring(output: Path, config: Path | None) -> None:
    """Write a wiring diagram, parts list and power budget."""
    from hanoi.config.file import load
    from hanoi.views.wiring import documents

    options.mention_unused_config(config)
    files = documents(load(config))
    output.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_whole(output / name, text.encode())
    click.echo(files["power.md"])
    options.say(f"Wrote {', '.join(files)} in {output}")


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
