"""Rule 1: how a list writes a move, as fields such as {from} among words that do not change."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from hanoi.errors import InputError
from hanoi.marking import vocabulary as known
from hanoi.marking.pegs import PegNames
from hanoi.marking.text import TIME, TOKENS, UnclearError

MOST_TOKENS = 60
ANY_NAME = r"\d+|[^\W\d_]+?"
_FIELDS = {
    "{from}": "(?P<source>PEG)",
    "{to}": "(?P<target>PEG)",
    "{disk}": r"(?P<disk>\d+|[^\W\d_]+)",
    "{step}": r"\d+",
    "{time}": f"(?:{TIME})",
    "{skip}": r"\S+",
}
_PUNCTUATION = r"[\W_]*"


@dataclass(frozen=True)
class Wording:
    parts: tuple[str, ...]  # fields, and words in lower case
    gaps: tuple[str, ...]  # the spaces and punctuation between them
    any_punctuation: bool = False

    @classmethod
    def from_pattern(cls, pattern: str) -> "Wording":
        pieces = re.split(rf"(\{{\w+\}}|{TOKENS.pattern[1:-1]})", pattern)
        parts = tuple(part.lower() for part in pieces[1::2])
        sources, targets, disks = map(parts.count, ("{from}", "{to}", "{disk}"))
        unknown = any(part.startswith("{") and part not in _FIELDS for part in parts)
        complete = targets == 1 and max(sources, disks) == 1
        if unknown or not complete or len(parts) > MOST_TOKENS:
            raise InputError(
                "--pattern needs one {to}, with one {from} or one {disk} or both. It may have any "
                "{step} numbers, {time} figures and {skip} words."
            )
        return cls(parts, tuple(pieces[2:-1:2]))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(part for part in self.parts if part not in _FIELDS)

    @cached_property
    def has_arrow(self) -> bool:
        return not known.ARROWS.isdisjoint("".join(self.gaps))

    @property
    def is_bare(self) -> bool:
        """Like `1 3`, which could turn up by chance in any text."""
        return not self.words and not self.has_arrow

    @property
    def is_explicit(self) -> bool:
        """Like `Move disk from A to C`, which no title would hold."""
        return not known.DISK.isdisjoint(self.words)

    @property
    def is_backward(self) -> bool:
        return "{from}" in self.parts[self.parts.index("{to}") :]

    @cached_property
    def link(self) -> frozenset[str]:
        """The words between the two pegs."""
        ends = [index for index, part in enumerate(self.parts) if part in ("{from}", "{to}")]
        return self.words.intersection(self.parts[ends[0] : ends[-1]]) - known.PEG

    def move(self, peg: str) -> re.Pattern[str]:
        """Finds a move, given a regular expression for a peg's name."""
        regex = ""
        for part, gap in zip(self.parts, (*self.gaps, ""), strict=True):
            regex += _FIELDS[part].replace("PEG", peg) if part in _FIELDS else re.escape(part)
            regex += self._gap(gap)
        if "{from}" not in self.parts:
            regex += "(?P<source>)"
        if "{disk}" not in self.parts:
            regex += "(?P<disk>)"
        return re.compile(regex, re.IGNORECASE)

    def line(self, peg: str) -> re.Pattern[str]:
        """Matches a move with nothing but punctuation round it."""
        return re.compile(_PUNCTUATION + self.move(peg).pattern + _PUNCTUATION, re.IGNORECASE)

    def _gap(self, gap: str) -> str:
        if self.any_punctuation and known.BACKWARD_ARROWS.isdisjoint(gap):
            return rf"(?:[^\w{''.join(known.BACKWARD_ARROWS)}]|_){'+' if gap else '*'}"
        if not (marks := punctuation(gap)).strip():
            return r"\s+" * len(marks)
        return r"\s*" + "".join(rf"(?:{re.escape(mark)}\s*)++" for mark in marks)

    def __str__(self) -> str:
        text = "".join(part + gap for part, gap in zip(self.parts, (*self.gaps, ""), strict=True))
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())


@dataclass(frozen=True)
class Notation:
    """All that is needed to read a list."""

    line_end: re.Pattern[str]
    tokens: re.Pattern[str]
    wordings: Sequence[Wording]  # one, unless the user gave several patterns
    pegs: PegNames
    doubt_if_right: UnclearError | None = None  # why "right" cannot be trusted
    has_pictures: bool = False


def direction(words: Sequence[str], gaps: Sequence[str], first: int, last: int) -> int:
    """1 if the text says that a disk goes from the first token to the last, -1 if the other way,
    and 0 if it does not say."""
    before = [word for word in words[:first] if word not in known.PEG][-1:]
    between = words[first + 1 : last]
    if not known.FROM.isdisjoint(before) or not known.TO.isdisjoint(between):
        return 1
    if {"from", "was"}.intersection(between) or (
        known.FROM.intersection(between) and known.TO.intersection(before)
    ):
        return -1
    marks = set("".join(gaps[first + 1 : last + 1]))
    return bool(marks & known.FORWARD_ARROWS) - bool(marks & known.BACKWARD_ARROWS)


def punctuation(gap: str) -> str:
    """What matters in a gap: ` ---> ` and `->` are alike, and so are one space and several."""
    return "".join(mark for mark, _ in groupby("".join(gap.split()))) or " " * bool(gap)


def one_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
