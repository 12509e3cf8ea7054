"""The tool's errors. They are held as data, so the terminal and the web page can each word them.

A `Problem` has a cause and may have a remedy. The cause is shown unchanged in every interface, so
it names no option or command. The remedy is a `Change` to an input, or a command to `Run`. `str()`
gives the command line's wording. The web page's is in web/hanoi_web/wording.py.
"""

import shlex
from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    """The remedy is to change an input: an option such as "pegs", or a key such as "leds.max_ma".

    `value`, as a person would type it, is given only if it is sure to help, since the page offers
    it as a button. In `sentence`, {} stands for the input, with that value if there is one.
    """

    field: str
    value: str = ""
    sentence: str = ""


@dataclass(frozen=True)
class Run:
    """The remedy is a command of the tool, such as "flash" or "send on".

    In `sentence`, {} stands for a phrase such as "run `hanoi flash`".
    """

    command: str
    sentence: str = "{}."


Remedy = Change | Run
# `hanoi flash` can also install MicroPython itself, which the page cannot.
INSTALL_MICROPYTHON = Run("flash", "Hold BOOTSEL while you plug the Pico in, and {}.")


class Wording:
    """How the command line speaks of remedies. Another interface overrides these methods."""

    def change(self, remedy: Change) -> str:
        is_config_key = "." in remedy.field
        name = remedy.field if is_config_key else f"--{remedy.field}"
        if not remedy.value:
            return fill(remedy.sentence or "Change {}.", name)
        if is_config_key:
            return fill(remedy.sentence or "Set {}.", f"{name} = {remedy.value}")
        return fill(remedy.sentence or "Give {}.", f"{name} {shlex.quote(remedy.value)}")

    def run(self, remedy: Run) -> str:
        return fill(remedy.sentence, f"run `hanoi {remedy.command}`")


def fill(sentence: str, phrase: str) -> str:
    """Put a phrase in place of a sentence's {}, with a capital letter if it comes first."""
    if sentence.startswith("{}") and phrase.split()[0].isalpha():
        phrase = phrase[0].upper() + phrase[1:]
    return sentence.replace("{}", phrase, 1)


@dataclass(frozen=True)
class Problem:
    cause: str
    remedy: Remedy | None = None
    field: str = ""  # the input that is at fault, if any
    file: str = ""  # the file that the input is in

    def worded(self, wording: Wording) -> str:
        """The cause and the remedy, without the file's name."""
        match self.remedy:
            case Change():
                return f"{self.cause} {wording.change(self.remedy)}"
            case Run():
                return f"{self.cause} {wording.run(self.remedy)}"
            case None:
                return self.cause

    def __str__(self) -> str:
        text = self.worded(Wording())
        return f"{self.file}: {text}" if self.file else text


class HanoiError(Exception):
    """Shown without a traceback; the exit status is 2."""

    def __init__(self, cause: str, remedy: Remedy | None = None, *, field: str = "") -> None:
        super().__init__(cause)
        if isinstance(remedy, Change):
            field = field or remedy.field
        self.problems = [Problem(cause, remedy, field)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InputError(HanoiError):
    """An argument or a file cannot be used."""


class ConfigError(InputError):
    """A config has one or more mistakes."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].cause)
        self.problems = problems


class LinkError(HanoiError):
    """There is no board, or no reliable link to it."""


class FirmwareStoppedError(LinkError):
    """MicroPython answers, but the firmware is not running."""


class GapError(LinkError):
    """Some of what the board did could not be seen, so it cannot be called right."""


class JournalOverflowError(GapError):
    """The board did more than the host could fetch in time."""


class JournalLostError(GapError):
    """The board stopped keeping its journal (the record of its outputs that verification reads),
    because it restarted or ran short of memory.
    """


class RefusedError(HanoiError):
    """The board understood a command and would not carry it out."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The board refused: {reason}.")
        self.reason = reason
