"""The terminal's side of installing: questions, and a place to keep what leaves a board."""

import sys
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.files import quoted, write_whole

if TYPE_CHECKING:
    from hanoi.install import Dialogue

yes = click.option("--yes", "-y", is_flag=True, help="Answer yes to every question.")


def dialogue(agreed: bool) -> "Dialogue":
    from hanoi.install import Dialogue

    def confirm(question: str) -> bool:
        if agreed:
            options.say(f"{question} Yes")
            return True
        if not is_terminal():
            options.say(f"{question} No, as there is no terminal to ask in. --yes agrees.")
            return False
        try:
            return click.confirm(question, err=True)
        except click.Abort:
            options.say("")
            return False

    return Dialogue(options.say, confirm, _keep)


def choose_model(names: list[str]) -> str:
    other = "For another maker's board, name its MicroPython with --micropython."
    if not is_terminal():
        raise InputError(f"Say which Pico this is, with --board {' or '.join(names)}. {other}")
    options.say(other)
    return click.prompt("Which Pico is it", type=click.Choice(names), err=True)


def is_terminal() -> bool:
    return sys.stdin.isatty()


def _keep(files: dict[str, bytes]) -> str:
    folder = _new_backup_folder()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)
    return quoted(folder / next(iter(files)) if len(files) == 1 else folder)


def _new_backup_folder() -> Path:
    from platformdirs import user_data_path

    backups = user_data_path("hanoi", appauthor=False) / "backups"
    folders = (backups / f"{datetime.now():%Y-%m-%d}-{number}" for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise InputError(
            f"Nothing was changed, as the board's config cannot be kept in {backups}: "
            f"{error.strerror}. Make that folder writable."
        ) from error
    return folder
