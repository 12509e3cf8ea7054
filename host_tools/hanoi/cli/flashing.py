"""Commands that put the firmware and its config on a board."""

import sys
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.cli.proving import show_wrong_move
from hanoi.errors import InputError
from hanoi.files import write_whole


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
@options.config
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
@options.folder
@options.config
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
