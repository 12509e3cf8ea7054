"""Rule 2: lines of one shape, laid out as a table, and which of its columns is the disk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from hanoi.marking import vocabulary as known
from hanoi.marking.inferring.likeness import Pair, behaves_like_disks
from hanoi.marking.pegs import are_usual
from hanoi.marking.text import Line

# "Unsure" is a column that may be meant for the disk, though it does not behave like one.
Role = Literal["disk", "unsure", "other"]


@dataclass(frozen=True)
class Table:
    rows: list[Line]
    header: Sequence[frozenset[str]] = ()  # the words over each column, as in a CSV file

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*(row.tokens for row in self.rows), strict=True))

    @cached_property
    def usual(self) -> list[str]:
        """Each column's commonest token. Between equals, titles come first and moves later."""
        return [Counter(reversed(column)).most_common(1)[0][0] for column in self.columns]

    @cached_property
    def words(self) -> list[str]:
        """The same, but "" where a peg stands: one called "source" says nothing of the next."""
        are_pegs = (len(set(column)) > 1 and are_usual(column) for column in self.columns)
        return ["" if is_peg else word for word, is_peg in zip(self.usual, are_pegs, strict=True)]

    def varies(self, column: int) -> bool:
        return len(set(self.columns[column])) > 1

    def is_number(self, column: int) -> bool:
        return self.usual[column].isdecimal()

    def is_labelled(self, column: int, words: frozenset[str]) -> bool:
        """Whether one of these words is over a column, or else before it, as in `from peg A`."""
        if self.header:
            return not words.isdisjoint(self.header[column])
        fillers = known.PEG | known.DISK_FILLERS
        return not words.isdisjoint([w for w in self.words[:column] if w not in fillers][-1:])

    def is_followed_by(self, column: int, words: frozenset[str]) -> bool:
        after = {row.tokens[column + 1] for row in self.rows if column + 1 < len(row.tokens)}
        has_punctuation = self.rows[-1].gaps[column + 1].strip()
        return bool(after) and after <= words and not has_punctuation

    def is_quantity(self, column: int) -> bool:
        """Like `depth 2`, or `3 ms`."""
        is_named = self.is_labelled(column, known.QUANTITIES)
        is_named |= self.is_followed_by(column, known.UNITS)
        return is_named and self.is_number(column) and not self.is_labelled(column, known.DISK)

    def counts(self, column: int) -> bool:
        """Whether a column counts steps or time, upwards or downwards."""
        if not self.is_number(column):
            return False
        values = [int(token[-18:]) for token in self.columns[column]]
        if len(values) == 1:
            return values[0] <= 1
        rises = sum(a < b for a, b in pairwise(values))
        falls = sum(a > b for a, b in pairwise(values))
        return max(rises, falls) > 0.7 * (len(values) - 1)

    def role(self, column: int, moves: Sequence[Pair]) -> Role:
        """Of a column that is not a peg."""
        if self.is_number(column):
            return self._role_of_numbers(column, moves)
        return self._role_of_words(column, moves)

    def _role_of_numbers(self, column: int, moves: Sequence[Pair]) -> Role:
        numbers = self.columns[column]
        behaves = behaves_like_disks(numbers, moves)
        if self.is_labelled(column, known.DISK):
            return "unsure" if not behaves and len(numbers) > 3 and self.counts(column) else "disk"
        if self.is_quantity(column):
            return "other"
        if behaves:
            return "disk"
        is_fixed = not self.varies(column) and self._is_part_of_a_phrase(column)
        is_long = len(max(numbers, key=len)) > 2
        return "other" if is_fixed or is_long or self.counts(column) else "unsure"

    def _is_part_of_a_phrase(self, column: int) -> bool:
        """As in `1 disk`, `move 3 of 7`, `3/7` or a date."""
        is_joined = not {"-", "/"}.isdisjoint(self.rows[-1].gaps[column : column + 2])
        is_total = self.usual[column - 1] == "of"
        return is_joined or is_total or self.is_followed_by(column, known.DISK)

    def _role_of_words(self, column: int, moves: Sequence[Pair]) -> Role:
        words = set(self.columns[column])
        is_called_disk = self.is_labelled(column, known.DISK)
        is_called_disk |= self.is_followed_by(column, known.DISK)
        are_names = (
            is_called_disk or words <= set(known.SIZES) or 3 <= len(words) < 0.7 * len(moves)
        )
        if len(words) == 1 or not are_names or self.is_labelled(column, known.VIA):
            return "other"
        if behaves_like_disks(self.columns[column], moves):
            return "disk"
        are_pegs = words <= {peg for move in moves for peg in move}
        is_vague = len(words) == 2 and words & known.PLACES_IN_A_PILE
        return "other" if are_pegs or is_vague else "unsure"
