"""Readers, which are the functions that parse a command's arguments. Commands run with the heap
unlocked, so they may use big integers.

A reader takes its words off the front of the list and returns their value, or raises RefusalError.
"""

from ..core import RefusalError
from ..core.counts import COUNT_BYTES
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..core.puzzle import Puzzle
from ..defaults import RULE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..core.rulebook import Rulebook
    from ..core.rules import Rules
    from ..protocol.channel import Channel

    Reader = Callable[["Request"], Any]

LARGEST_COUNT = (1 << 8 * COUNT_BYTES) - 1


class Request:
    """The words of a command that have not been read yet, and where the command came from."""

    channel: "Channel"
    rulebook: "Rulebook"

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.tag: int | None = None

    def take(self, name: str) -> str:
        if not self.words:
            raise RefusalError(f"{name} is missing; type help")
        return self.words.pop(0)


def number(name: str, lowest: int, highest: int) -> "Callable[[Request], int]":
    def read(request: Request) -> int:
        word = request.take(name)
        digits = word[1:] if word.startswith("-") else word
        if not (digits.isdigit() and lowest <= int(word) <= highest):
            raise RefusalError(f"{name} must be a whole number from {lowest} to {highest}")
        return int(word)

    return read


def choice(name: str, choices: "Sequence[str]") -> "Callable[[Request], int]":
    """A reader that takes one of these words, in either case, and returns its index."""

    def read(request: Request) -> int:
        word = request.take(name).lower()
        for index, known in enumerate(choices):
            if word == known.lower():
                return index
        raise RefusalError(f"{name} must be one of {', '.join(choices)}")

    return read


def optional(reader: "Reader") -> "Reader":
    """A reader like the given one, except that it returns None if no word is left."""
    return lambda request: reader(request) if request.words else None


def serial_channel(request: Request) -> "Channel":
    """A reader that takes no word. It returns the serial channel, for a command that sends binary
    blocks or starts a background job (see protocol/jobs.py)."""
    return request.channel


def tag(request: Request) -> int:
    if request.tag is None:
        raise RefusalError("this sends binary data, so it needs a tag; see docs/protocol.md")
    return request.tag


def position(request: Request) -> bytearray:
    word = request.take("POS").upper()
    if len(word) > MAX_DISKS or word.strip(PEG_NAMES):
        raise RefusalError(f"POS must be 1 to {MAX_DISKS} of the letters A, B and C, like CCA")
    return bytearray([PEG_NAMES.index(letter) for letter in word])


def rules(request: Request) -> "Rules":
    if request.words and request.words[0].lower() == "four-pegs":
        raise RefusalError("this board has three towers; four-pegs works only on the computer")
    return request.rulebook.named(RULE_NAMES[choice("RULES", RULE_NAMES)(request)])


def rules_if_named(request: Request) -> "Rules | None":
    """Take the next word only if it names a set of rules, such as `cyclic`."""
    is_name = request.words and request.words[0].lower() in RULE_NAMES + ("four-pegs",)
    return rules(request) if is_name else None


def puzzle(request: Request) -> Puzzle:
    """Read `[RULES] N [FROM TO]` or `[RULES] POS [TO]`. If RULES is left out, use the rules that
    were chosen in the config or with the `rules` command."""
    its_rules = rules_if_named(request) or request.rulebook.chosen
    if request.words and request.words[0].isalpha():
        pegs = position(request)
        return Puzzle(pegs, choice("TO", PEG_NAMES)(request) if request.words else 2, its_rules)
    disks = number("N", 1, MAX_DISKS)(request)
    source, target = 0, 2
    if request.words:
        source, target = choice("FROM", PEG_NAMES)(request), choice("TO", PEG_NAMES)(request)
    if source == target:
        raise RefusalError("FROM and TO must be different pegs")
    return Puzzle(bytearray([source] * disks), target, its_rules)
