"""A list's own names for its pegs, and which of them are A, B and C."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from string import ascii_lowercase
from typing import Literal

from hanoi.errors import Change
from hanoi.marking import vocabulary as known
from hanoi.marking.text import UnclearError

# Usual names for three pegs and for four, in order. The one that looks like "abc" is Cyrillic.
_SERIES = {3: ("abc", "xyz", "123", "012", "авс"), 4: ("abcd", "wxyz", "1234", "0123")}
_UNSEEN = ("(spare)", "(other)", "(third)")  # for pegs that a short list never mentions
Order = Literal["place", "role", "unknown"]


@dataclass(frozen=True)
class PegNames:
    """The names, in the order A, B, C. `order` says how that was found: by where the pegs stand
    (left, middle, right), by their roles (source, helper, destination), or not at all."""

    names: tuple[str, ...]
    order: Order

    @classmethod
    def of(cls, spellings: Sequence[str], first_source: str, count: int) -> "PegNames":
        """Puts in order the names that a list uses, for a puzzle with `count` pegs."""
        spelling = {name.lower(): name for name in spellings}
        names, order = _in_order(list(spelling), first_source, count)
        return cls(tuple(spelling.get(name, name.upper()) for name in names), order)

    @cached_property
    def peg_of(self) -> dict[str, str]:
        """A, B or C for each name, in lower case."""
        return {name.lower(): peg for name, peg in zip(self.names, "ABCD", strict=False)}

    def name(self, peg: str) -> str:
        return self.names["ABCD".index(peg)]

    def ends(self, source: str | None, target: str | None) -> tuple[str | None, ...]:
        """The pegs that the teacher's source and target mean. They must both be in the list's own
        names, or both be from A, B and C."""
        asked = [name and name.lower() for name in (source, target)]
        namings = [self.peg_of]
        if self.order != "unknown":
            namings.append({peg.lower(): peg for peg in self.peg_of.values()})
        readings = {
            tuple(name and naming[name] for name in asked)
            for naming in namings
            if all(name in naming for name in asked if name)
        }
        pegs, ends = f"This list's pegs are {self}", " and ".join(filter(None, (source, target)))
        if len(readings) > 1:
            cause = f"{pegs}, so {ends} can be read in two ways: as its own names, or as A, B, C."
            remedy = Change("to" if source else "from", "", "Give the other end too, with {}.")
            raise UnclearError(cause, remedy if None in asked else Change("pegs", "", "Omit {}."))
        if not readings and self.order == "unknown":
            remedy = Change("pegs", "", "Give them in the order A, B, C with {}.")
            raise UnclearError(f"{pegs}, and their roles are not plain.", remedy)
        if not readings:
            remedy = Change("to", "", "Name both ends as A, B or C, starting with {}.")
            raise UnclearError(f"{pegs}, which do not include {ends}.", remedy)
        in_own_names = all(name in self.peg_of for name in asked if name)
        if self.order == "role" and not in_own_names:
            return source and "A", target and "C"
        return readings.pop()

    def __str__(self) -> str:
        return ", ".join(self.names)


def _in_order(names: list[str], first_source: str, count: int) -> tuple[Sequence[str], Order]:
    fitting = [series for series in _SERIES[count] if set(names) <= set(series)]
    if fitting:  # a short list that names only the destinations 1 and 2 must start from 0
        return fitting[0 if first_source else -1], "place"
    # S and D mean source and destination. If the first move leaves a third peg, they may not.
    helpers = [name for name in names if name not in ("s", "d")]
    if count == 3 and len(names) - len(helpers) == 2 and first_source not in helpers:
        return ("s", *(helpers or _UNSEEN[:1]), "d"), "role"
    # Other initials are a guess, which is trusted only if the list starts where it should.
    are_initials = all(len(name) == 1 and name.isascii() for name in names)
    guesses: list[tuple[Sequence[str] | None, Order]] = [
        (_only_fit(names, known.PLACES), "place"),
        (_only_fit(names, known.ROLES), "role"),
        (sorted(names) if "".join(sorted(names)) in ascii_lowercase else None, "place"),  # P, Q, R
    ]
    for ordered, order in guesses:
        if not ordered or len(ordered) != count:
            continue
        if not are_initials or ordered[0] == first_source or "l" in names:
            return ordered, order
    return (*sorted(names), *_UNSEEN)[:count], "unknown"


def _only_fit(names: list[str], ranks: Sequence[Collection[str]]) -> Sequence[str] | None:
    """The order in which each name is one of its rank's names, if there is just one such order.
    For example, T may be "temporary" or "target", but beside S and D it can only be the first."""
    fits = {
        ordered
        for ordered in permutations([*names, "", ""][:3])
        if all(not name or name in rank for name, rank in zip(ordered, ranks, strict=True))
    }
    unseen = iter(_UNSEEN)
    return [name or next(unseen) for name in fits.pop()] if len(fits) == 1 else None
