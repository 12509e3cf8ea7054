"""Reads a command's words. Commands run with the heap unlocked, so big integers are fine here."""

from ..core.counts import COUNT_BYTES, from_count
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..core.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LARGEST_COUNT = (1 << 8 * COUNT_BYTES) - 1


class RefusalError(Exception):
    """The command is not carried out, and nothing has changed. The text says why."""


class Puzzle:
    def __init__(self, position: bytearray, target: int) -> None:
        self.position = position
        self.target = target

    def load(self, solver: Solver) -> None:
        solver.start(self.position, len(self.position), self.target)

    def total(self) -> int:
        """The length of its solution, found without disturbing a solver that is in use."""
        solver = Solver()
        self.load(solver)
        return from_count(solver.total)


class Arguments:
    def __init__(self, words: list[str], tag: int | None) -> None:
        self.words = words
        self.tag = tag

    def number(self, name: str, lowest: int, highest: int) -> int:
        word = self._next(name)
        digits = word[1:] if word.startswith("-") else word
        if not (digits.isdigit() and lowest <= int(word) <= highest):
            raise RefusalError(f"{name} must be a whole number from {lowest} to {highest}")
        return int(word)

    def choice(self, name: str, choices: "Sequence[str]") -> int:
        word = self._next(name).lower()
        for index, choice in enumerate(choices):
            if word == choice.lower():
                return index
        raise RefusalError(f"{name} must be one of {', '.join(choices)}")

    def position(self) -> bytearray:
        word = self._next("POS").upper()
        if len(word) > MAX_DISKS or word.strip(PEG_NAMES):
            raise RefusalError(f"POS must be 1 to {MAX_DISKS} of the letters A, B and C, like CCA")
        return bytearray([PEG_NAMES.index(letter) for letter in word])

    def puzzle(self) -> Puzzle:
        """`N [FROM TO]` or `POS [TO]`."""
        if self.words and self.words[0].isalpha():
            position = self.position()
            return Puzzle(position, self.choice("TO", PEG_NAMES) if self.words else 2)
        disks = self.number("N", 1, MAX_DISKS)
        source, target = 0, 2
        if self.words:
            source, target = self.choice("FROM", PEG_NAMES), self.choice("TO", PEG_NAMES)
        if source == target:
            raise RefusalError("FROM and TO must be different pegs")
        return Puzzle(bytearray([source] * disks), target)

    def end(self) -> None:
        if self.words:
            raise RefusalError(f"did not expect '{self.words[0]}'; type help")

    def _next(self, name: str) -> str:
        if not self.words:
            raise RefusalError(f"{name} is missing; type help")
        return self.words.pop(0)
