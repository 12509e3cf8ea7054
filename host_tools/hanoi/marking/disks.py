"""Works out which disk each of a list's labels means: 1 2 3, 0 1 2, 3 2 1, 10 20 30, or words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi.marking import vocabulary as known


class Numbering(NamedTuple):
    disk_of: dict[str, int]  # 1 is the smallest disk. A label that is not here is not checked.
    assumed: str = ""  # what the report says about it
    is_doubtful: bool = False  # 2, 3, 4 and 1, 2, 4 may be sizes, or may be a miscount

    def name(self, disk: int) -> str:
        """What the list calls a disk."""
        labels = [label for label, number in self.disk_of.items() if number == disk]
        return called(labels[0]) if labels else "another disk" if self.assumed else f"disk {disk}"

    def agreement(self, opening: Sequence[tuple[str, int]]) -> int:
        """How many of these labels name the disk that was really moved."""
        return sum(self.disk_of.get(label) == disk for label, disk in opening)


def called(label: str) -> str:
    return f"disk {label}" if label.isdecimal() else f"disk '{label}'"


def numberings(labels: Sequence[str], disks: int) -> Iterator[Numbering]:
    """The ways in which labels may name the disks, the most ordinary first. The labels are in the
    order in which the list first uses them."""
    numbers = sorted((label for label in labels if label.isdecimal() and len(label) < 9), key=int)
    words = [label for label in labels if label not in numbers]
    # These words mean the same disk wherever they stand, so they can be mixed with numbers.
    sizes = {"smallest": 1, "tiniest": 1, "largest": disks, "biggest": disks}
    if disks <= 3:
        sizes |= {"small": 1, "medium": 2, "middle": 2, "large": disks, "big": disks}
    sizes = {word: disk for word, disk in sizes.items() if word in words}
    if not numbers:
        are_sizes = set(words) <= set(known.SIZES)
        yield _ranked(sorted(words, key=known.SIZES.index) if are_sizes else words)
        yield Numbering(sizes)
        return
    for smallest, step in (1, 1), (0, 1), (disks, -1), (disks - 1, -1):
        disk_of = {number: (int(number) - smallest) * step + 1 for number in numbers}
        assumed = "" if smallest == step == 1 else f"disk {smallest} is the smallest"
        yield Numbering(disk_of | sizes, assumed)
    values = list(map(int, numbers))
    are_apart = all(larger - smaller > 1 for smaller, larger in pairwise(values))
    is_doubtful = not are_apart or (len(values) < 3 and values[0] < 10)
    for ordered in numbers, numbers[::-1]:
        yield _ranked(ordered)._replace(is_doubtful=is_doubtful)
    # A base case may name no disk, so that the numbers start with the second.
    yield _ranked(["", *numbers])._replace(is_doubtful=is_doubtful)


def _ranked(labels: list[str]) -> Numbering:
    assumed = f"the disks, from the smallest, are {', '.join(filter(None, labels))}"
    disk_of = {label: disk for disk, label in enumerate(labels, 1) if label}
    return Numbering(disk_of, assumed if len(disk_of) > 1 else "")
