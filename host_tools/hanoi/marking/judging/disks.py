"""Rule 2: which disk each label means, in 1 2 3, 0 1 2, 3 2 1, 10 20 30, or small and large."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi.marking import vocabulary as known


class Numbering(NamedTuple):
    disk_of: dict[str, int]  # counted from 1, the smallest. Other labels are not checked.
    assumed: str = ""
    doubt_if_right: str = ""  # why "right" cannot be trusted

    def name(self, disk: int) -> str:
        labels = [label for label, number in self.disk_of.items() if number == disk]
        return called(labels[0]) if labels else "another disk" if self.assumed else f"disk {disk}"


def called(label: str) -> str:
    return f"disk {label}" if label.isdecimal() else f"disk '{label}'"


def numbering_of(
    labels: Sequence[str], opening: Sequence[tuple[str, int]], disks: int | None
) -> Numbering:
    """The way of naming disks that agrees best with the first moves.

    `labels` are in the order in which they first appear. `opening` has, for each of the first
    moves, its label and the disk that was really on top.
    """

    def agreement(numbering: Numbering) -> int:
        return sum(numbering.disk_of.get(label) == disk for label, disk in opening)

    numbers = sorted(filter(str.isdecimal, labels), key=int)
    words = [label for label in labels if not label.isdecimal()]
    if not numbers:
        are_sizes = set(words) <= set(known.SIZES)
        return max(
            _ranks(sorted(words, key=known.SIZES.index) if are_sizes else words), key=agreement
        )
    best = max(_of_numbers(numbers, disks), key=agreement)
    if strays := [word for word in words if word not in known.PLACES_IN_A_PILE]:
        doubt = f"The pegs are right, but one disk is called '{strays[0]}'. Check its number."
        return best._replace(doubt_if_right=doubt)
    return best


def _of_numbers(numbers: list[str], disks: int | None) -> Iterator[Numbering]:
    """The most ordinary first."""
    yield _counting(numbers, smallest=1, step=1)
    yield _counting(numbers, smallest=0, step=1)
    if disks:
        yield _counting(numbers, smallest=disks, step=-1)
        yield _counting(numbers, smallest=disks - 1, step=-1)
    doubt = _doubt_of_sizes(list(map(int, numbers)))
    for numbering in *_ranks(numbers), *_ranks(numbers[::-1]):
        yield numbering._replace(doubt_if_right=doubt)


def _counting(numbers: list[str], smallest: int, step: int) -> Numbering:
    disk_of = {number: (int(number) - smallest) * step + 1 for number in numbers}
    return Numbering(disk_of, "" if smallest == step == 1 else f"disk {smallest} is the smallest")


def _ranks(labels: list[str]) -> list[Numbering]:
    """From the smallest disk, or from the next: a base case may name none."""
    assumed = f"the disks, from the smallest, are {', '.join(labels)}" if labels else ""
    ranks = (enumerate(labels, smallest) for smallest in (1, 2))
    return [Numbering({label: disk for disk, label in rank}, assumed) for rank in ranks]


def _doubt_of_sizes(numbers: list[int]) -> str:
    """10, 20, 30 and 1, 3, 5 are sizes. 2, 3, 4 and 1, 2, 4 may as well be a miscount."""
    steps = {larger - smaller for smaller, larger in pairwise(numbers)}
    are_sizes = 1 not in steps and (len(numbers) >= 3 or numbers[0] >= 10 or steps == {numbers[0]})
    if are_sizes or (steps == {1} and numbers[0] <= 1):
        return ""
    listed = ", ".join(map(str, numbers))
    return (
        f"The pegs are right, but the disks' numbers, {listed}, do not fit. Either they are "
        "sizes, or a disk is missing or misnamed. If they are sizes, put {skip} for them in --pattern."
    )
