"""Rule 7: a list's names for its pegs, and which of them are A, B and C."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from string import ascii_lowercase
from typing import Literal

from hanoi.marking import vocabulary as known
from hanoi.marking.text import UnclearError
from hanoi.puzzle.moves import PEGS

_SERIES = ("abc", "xyz", "123", "012", "авс")  # the last is Cyrillic, typed to look like ABC
_UNSEEN = ("(spare)", "(other)", "(third)")
Order = Literal["place", "role", "unknown"]


@dataclass(frozen=True)
class PegNames:
    """By role, A is the source, B the helper and C the destination."""

    names: tuple[str, ...]
    order: Order

    @classmethod
    def of(cls, spellings: Sequence[str], first_source: str) -> "PegNames":
        """From up to three names: a short list may not mention them all."""
        spelling = {name.lower(): name for name in spellings}
        names, order = _in_order(list(spelling), first_source)
        capitals = any(name.isupper() for name in spellings)
        unseen = (name.upper() if capitals and len(name) == 1 else name for name in names)
        return cls(tuple(map(spelling.get, names, unseen)), order)

    @cached_property
    def peg_of(self) -> dict[str, str]:
        return {name.lower(): peg for name, peg in zip(self.names, PEGS, strict=True)}

    @property
    def are_numbers(self) -> bool:
        return any(name.isdecimal() for name in self.names)

    @property
    def are_all_known(self) -> bool:
        return set(self.names).isdisjoint(_UNSEEN)

    @property
    def lookalike(self) -> str:
        """A regular expression for a name of the same kind."""
        if self.are_numbers:
            return r"-?\d+"
        return r"[^\W\d_]" if all(len(name) == 1 for name in self.names) else r"[^\W\d_]+"

    def name(self, peg: str) -> str:
        return self.names[PEGS.index(peg)]

    def ends(self, source: str | None, target: str | None) -> tuple[str | None, ...]:
        """The pegs that --from and --to mean. Both are in the list's naming, or both in A, B, C."""
        asked = [name and name.lower() for name in (source, target)]
        namings = [self.peg_of]
        if self.order != "unknown":
            namings.append({peg.lower(): peg for peg in PEGS})
        readings = {
            tuple(name and naming[name] for name in asked)
            for naming in namings
            if all(name in naming for name in asked if name)
        }
        options = " and ".join(name for name in (source, target) if name)
        if len(readings) > 1:
            raise UnclearError(
                f"This list's pegs are {self}, so {options} can be read in two ways: as its own "
                "names, or with A, B, C as its first, second and third peg. Give both --from and "
                "--to; if you did, leave out --pegs."
            )
        if not readings and self.order == "unknown":
            raise UnclearError(
                f"This list's pegs are {self}, and their roles are not plain. Give its own names "
                "to --from and --to, or say which are A, B and C with --pegs."
            )
        if not readings:
            raise UnclearError(
                f"This list's pegs are {self}. In place of {options}, give --from and --to in "
                "those names, or as A, B and C."
            )
        in_own_names = all(name in self.peg_of for name in asked if name)
        if self.order == "role" and not in_own_names:
            return source and PEGS[0], target and PEGS[2]
        return readings.pop()

    def __str__(self) -> str:
        return ", ".join(self.names)


def are_usual(names: Collection[str]) -> bool:
    """Whether these could hardly be anything but pegs."""
    words = frozenset().union(*known.PLACES, *known.ROLES) - {"from", "to", "by", "i", "one"}
    families = (*map(set, _SERIES), words, {"i", "ii", "iii"})
    return any(family.issuperset(names) for family in families)


def _in_order(names: list[str], first_source: str) -> tuple[Sequence[str], Order]:
    fitting = [series for series in _SERIES if set(names) <= set(series)]
    if fitting:  # a short list that names only destinations, 1 and 2, starts from 0
        return fitting[0 if first_source else -1], "place"
    if len(names) == 3 and all(name.isdecimal() for name in names):
        return sorted(names, key=lambda name: (len(name), name)), "place"
    # S and D are source and destination, unless the list starts on a third, such as H for home.
    helpers = [name for name in names if name not in ("s", "d")]
    if len(names) - len(helpers) == 2 and first_source not in helpers and are_usual(names):
        return ("s", *(helpers or _UNSEEN[:1]), "d"), "role"
    # Other initials are a guess, which holds only if the list starts where it should.
    are_initials = all(len(name) == 1 and name.isascii() for name in names)
    guesses: list[tuple[Sequence[str] | None, Order]] = [
        (_only_fit(names, known.PLACES), "place"),
        (_only_fit(names, known.ROLES), "role"),
        (_alphabetical(names), "place"),
    ]
    for ordered, order in guesses:
        if ordered and (not are_initials or ordered[0] == first_source or "l" in names):
            return ordered, order
    return (*sorted(names), *_UNSEEN)[:3], "unknown"


def _only_fit(names: list[str], ranks: Sequence[Collection[str]]) -> Sequence[str] | None:
    """T may be "temporary" or "target", but beside S and D it can only be the first."""
    fits = {
        ordered
        for ordered in permutations([*names, "", ""][:3])
        if all(not name or name in rank for name, rank in zip(ordered, ranks, strict=True))
    }
    unseen = iter(_UNSEEN)
    return [name or next(unseen) for name in fits.pop()] if len(fits) == 1 else None


def _alphabetical(names: list[str]) -> Sequence[str] | None:
    """P, Q, R; or pega, pegb, pegc."""
    stem = len(os.path.commonprefix(names))
    endings = "".join(sorted(name[stem:] for name in names))
    return sorted(names) if len(names) == len(endings) == 3 and endings in ascii_lowercase else None
