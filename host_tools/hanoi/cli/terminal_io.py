"""What a command says and asks in the terminal while it works on a board."""

import copy
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.files import quoted, write_whole

if TYPE_CHECKING:
    from rich.progress import Progress

    from hanoi.install import Dialogue


class Terminal:
    """With `yes`, every question that takes a yes or a no is answered with yes."""

    def __init__(self, yes: bool = False) -> None:
        self.is_one_of_several = False
        self._yes = yes
        self._prefix = ""
        self._call: Callable[[Callable[[], Any]], Any] = lambda function: function()
        # The copies that `for_board` makes share these three.
        self._answers: dict[str, Any] = {}
        self._progress_bars: list[Progress] = []
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def for_board(
        self, label: str, call_in_main_thread: Callable[[Callable[[], Any]], Any]
    ) -> Self:
        """A copy for one of several boards. It starts each line with the board's label, and does
        not repeat a question that has been asked for another board."""
        terminal = copy.copy(self)
        terminal.is_one_of_several = True
        terminal._prefix, terminal._call = f"{label}: ", call_in_main_thread
        return terminal

    def say(self, text: str) -> None:
        self._call(partial(options.say, self._prefix + text))

    def dialogue(self) -> "Dialogue":
        from hanoi.install import Dialogue

        return Dialogue(
            self.say,
            confirm=lambda question: self._ask_once(question, self._confirm),
            keep=lambda files: self._call(partial(_keep, files)),
        )

    def choose_model(self, names: list[str]) -> str:
        other = "For another maker's board, name its MicroPython with --micropython."
        if not is_terminal():
            raise InputError(f"Say which Pico this is, with --board {' or '.join(names)}. {other}")

        def prompt(question: str) -> str:
            options.say(other)
            return click.prompt(question, type=click.Choice(names), show_choices=False, err=True)

        which = "are the new boards" if self.is_one_of_several else "is it"
        return self._ask_once(f"Which Pico {which} ({', '.join(names)})", prompt)

    def ask(self, question: str, choices: Sequence[str]) -> str:
        """One of the choices, which are picked by number, or with no choices, a typed answer."""
        numbered = (f"  {number:>2}  {choice}" for number, choice in enumerate(choices, 1))
        options.say("\n".join(["", textwrap.fill(question, 79), *numbered]))
        try:
            if not choices:
                return click.prompt("Answer", err=True)
            return choices[
                click.prompt("Number", type=click.IntRange(1, len(choices)), err=True) - 1
            ]
        except click.Abort:
            raise InputError("\nStopped. Nothing was changed.") from None

    @contextmanager
    def progress(self, title: str, total: float | None) -> Iterator[Callable[[float], None]]:
        """Shows a progress bar, and gives the function that advances it."""
        if not sys.stderr.isatty():
            yield lambda _: None
            return
        bars = self._call(self._shared_progress_bars)
        bar = bars.add_task(self._prefix + title, total=total)
        try:
            yield partial(bars.advance, bar)
        finally:
            bars.remove_task(bar)

    def _shared_progress_bars(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        if not self._progress_bars:
            bars = Progress(console=Console(stderr=True), transient=True)
            self._progress_bars.append(self._cleanup.enter_context(bars))
        return self._progress_bars[0]

    def _ask_once(self, question: str, ask: Callable[[str], Any]) -> Any:
        def answer() -> Any:
            if question not in self._answers:
                self._answers[question] = ask(question)
            return self._answers[question]

        return self._call(answer)

    def _confirm(self, question: str) -> bool:
        if self.is_one_of_several:
            question = f"For every board that this applies to: {question}"
        if self._yes:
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


def is_terminal() -> bool:
    return sys.stdin.isatty()


def _keep(files: dict[str, bytes]) -> str:
    """Save files from a board in a new dated folder, and return where they are."""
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
