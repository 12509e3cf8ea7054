"""Commands that put the firmware and its config on a board."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hanoi.cli import options
from hanoi.cli.several import Outcome, board_options, run_on_boards
from hanoi.cli.terminal_io import Terminal
from hanoi.cli.verify import verdict_outcome
from hanoi.errors import InputError
from hanoi.files import quoted, write_whole

if TYPE_CHECKING:
    from hanoi.config.stored import Settings
    from hanoi.verify.verdict import Verdict


@click.command()
@board_options
@click.option("--config", type=options.FILE, help="A hanoi.toml. Default: keep the board's.")
@options.model
@options.micropython
@options.yes
def flash(config: Path | None, model: str | None, uf2: Path | None, **choice: Any) -> None:
    """Put the firmware on one Pico or several, and check it."""
    from hanoi.config.file import load
    from hanoi.image.firmware import bundle
    from hanoi.install import flash as flashing

    given, firmware = load(config) if config else None, bundle()

    def work(port: str | None, terminal: Terminal) -> Outcome:
        several = terminal.is_one_of_several
        with flashing.reach(port, uf2, model, terminal.choose_model, terminal.say) as link:
            installed = flashing.flash(link, firmware, given, terminal.dialogue(), several)
        if config is None and not several:
            _mention_differing_config(installed.settings)
        return installed_outcome("Flashed and running.", installed.verdict)

    run_on_boards(work, **choice)


def installed_outcome(success: str, verdict: "Verdict") -> Outcome:
    return verdict_outcome(
        verdict, f"{success} A check of {verdict.moves:,} moves found all of them right."
    )


def _mention_differing_config(on_board: "Settings") -> None:
    """Someone who has edited hanoi.toml may expect `flash` to send it without --config."""
    from hanoi.config import stored
    from hanoi.config.file import load

    path = options.DEFAULT_CONFIG
    if not path.exists():
        return
    try:
        keys = [change.key for change in stored.changes(on_board, load(path))]
    except InputError as error:
        options.say(f"The {path} in this folder was not used, and has a mistake. {error}")
        return
    if keys:
        options.say(
            f"The {path} in this folder was not used. It differs from the board's config in "
            f"{', '.join(keys)}. To send it, run: hanoi flash --config {path}"
        )


@click.command("config")
@options.port
@options.simulated_config
@click.option("--output", "-o", type=options.FILE, help="Write it to this new file instead.")
def show_config(port: str | None, config: Path | None, output: Path | None) -> None:
    """Print a board's config, as TOML."""
    from hanoi.board.connect import open_link
    from hanoi.config.stored import as_toml
    from hanoi.install.removal import read_config

    if output and output.exists():
        raise InputError(f"{output} is already there. Move it, or name another file.")
    with open_link(port, config, real_time=False) as link:
        text = as_toml(read_config(link))
    if output:
        write_whole(output, text.encode())
        options.say(f"Wrote {output}. Edit it, then run: hanoi flash --config {quoted(output)}")
    else:
        click.echo(text, nl=False)


@click.command()
@options.port
@options.yes
def uninstall(port: str | None, yes: bool) -> None:
    """Remove the firmware, and put back what was there.

    A backup is first saved on this computer.
    """
    from hanoi.board.connect import SIMULATED_PORTS, open_link
    from hanoi.image.firmware import bundle
    from hanoi.install import removal

    if port in SIMULATED_PORTS:
        raise InputError(f"The {port} board lasts for one command. Name a real board's port.")
    files = bundle()
    with open_link(port) as link:
        removal.uninstall(link, files, Terminal(yes).dialogue())
    click.echo("Removed the firmware. MicroPython is still on the board.")


@click.command()
@click.option("--output", "-o", type=options.FILE, required=True, help="The .uf2 file to write.")
@click.option("--board", "name", type=options.MODEL, help="Default: --micropython's, or pico.")
@options.config
@options.micropython
@options.yes
def image(output: Path, name: str | None, config: Path | None, uf2: Path | None, yes: bool) -> None:
    """Write one UF2 with MicroPython, firmware and config."""
    from hanoi.config.file import load
    from hanoi.image import build, micropython
    from hanoi.image.boards import MODELS
    from hanoi.install.settings import check_pins

    options.mention_unused_config(config)
    options.check_suffix(output, ".uf2")
    settings = load(config)
    source, program, model = micropython.choose(MODELS[name] if name else None, uf2)
    if output.resolve() == source.resolve():
        raise InputError(f"{output} is the MicroPython file itself. Choose another name.")
    micropython.check_takes_files(source, program, model)
    check_pins(settings, model, Terminal(yes).dialogue())
    write_whole(output, build.combine(program, model, build.board_files(settings.for_board())))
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
    from hanoi.install.package import write_package

    options.mention_unused_config(config)
    write_package(output, load(config))
    click.echo(
        f"mpremote mip install {quoted(output / 'package.json')}\n"
        f"mpremote cp {quoted(output / 'main.py')} {quoted(output / 'hanoi.json')} :"
    )
    options.say("The second command replaces the board's own main.py and config.")
