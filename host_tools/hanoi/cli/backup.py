"""Commands that copy all that a board has stored to a file, and back."""

import sys
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.cli.install import installed_outcome
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError
from hanoi.files import quoted, write_whole


@click.command()
@options.port
@options.simulated_config
@click.option("--output", "-o", type=options.FILE, help="Default: hanoi-backup-DATE.json.")
def backup(port: str | None, config: Path | None, output: Path | None) -> None:
    """Save a board's config, calibration, clock and scores.

    The show goes on meanwhile.
    """
    from hanoi.board.connect import open_link
    from hanoi.install.backup import back_up

    with open_link(port, config, real_time=False) as link:
        made = back_up(link)
    output = output or Path(made.file_name)
    if output.exists():
        _keep_earlier_backup(output)
    write_whole(output, made.encode())
    click.echo(f"Wrote {output}. To put it on a board, run: hanoi restore {quoted(output)}")


def _keep_earlier_backup(path: Path) -> None:
    """Save a copy of the backup at `path` before it is overwritten. It may be the only backup of a
    board that has since failed.
    """
    from hanoi.install.backup_file import Backup

    data = _read(path)
    try:
        Backup.decode(data, str(path))
    except InputError:
        raise InputError(f"{path} is already there, and is no backup. Name another file.") from None
    options.say(f"Kept the earlier {path} in {Terminal().dialogue().keep({path.name: data})}")


@click.command()
@click.argument("file", type=options.FILE)
@options.port
@options.model
@options.micropython
@options.yes
def restore(file: Path, port: str | None, model: str | None, uf2: Path | None, yes: bool) -> None:
    """Put a backup, and the firmware, on any board.

    The clock makes up the time since the backup. Servos stay still until you start them.
    """
    from hanoi.image.firmware import bundle
    from hanoi.install import backup as backups
    from hanoi.install.backup_file import Backup
    from hanoi.install.flash import reach

    saved, terminal = Backup.decode(_read(file), str(file)), Terminal(yes)
    backups.config_of(saved)  # so that nothing is done to a new board if the config is refused
    firmware = bundle()
    with reach(port, uf2, model, terminal.choose_model, terminal.say) as link:
        installed = backups.restore(link, firmware, saved, terminal.dialogue())
    outcome = installed_outcome(f"Restored the backup of {saved.local_date}.", installed.verdict)
    click.echo(outcome.text)
    sys.exit(outcome.exit_status)


def _read(path: Path) -> bytes:
    from hanoi.install.backup_file import LARGEST_BYTES

    try:
        with path.open("rb") as file:
            return file.read(LARGEST_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its name.") from error
