"""Plays a list's moves. Any part of the puzzle that the user did not give is guessed from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.entries import Entry
from hanoi.marking.listing import Listing
from hanoi.marking.reading import Reading, natural_reading
from hanoi.marking.report import Given, Step
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers

_OPENING_MOVES = 130  # enough to tell how the disks are numbered
_SMALL_DISKS = 11
_RUN = 2**_SMALL_DISKS - 1


class Numbering(NamedTuple):
    """Which disk each of a list's labels means. A label is a disk's number or name in the list."""

    disk_of: dict[str, int]  # 1 is the smallest disk. A label that is not here is not checked.
    assumed: str = ""  # what the report says about it
    is_doubtful: bool = False  # 2, 3, 4 and 1, 2, 4 may be sizes, or may be a miscount


class Outcome(NamedTuple):
    position: str  # at the end, or before the illegal move
    made: int  # legal moves
    largest_moved: int
    reason: str = ""  # why the next move is illegal, if it is
    named_disk: int = 0  # the disk which that move names, if that is the reason


def play(
    moves: str,
    entries: Mapping[str, Entry],
    start: str,
    rules: str = CLASSIC,
    disk_of: Mapping[str, int] = {},
) -> Outcome:
    """Makes moves, given by their codes, until one is illegal."""

    def one_by_one(moves: str, start: str) -> Outcome:
        towers, largest = Towers(start, rules), 0
        for made, code in enumerate(moves):
            _, label, source, target = entries[code][:4]
            if label in disk_of and (top := towers.top_disk(source)) not in (0, disk_of[label]):
                on_top = next((name for name in disk_of if disk_of[name] == top), None)
                on_top = f"disk {on_top}" if on_top else "another disk"
                reason = f"it names disk {label}, but {on_top} is on top"
                return Outcome(towers.position(), made, largest, reason, max(disk_of[label], 0))
            try:
                largest = max(largest, towers.move(source, target))
            except IllegalMoveError as broken:
                return Outcome(towers.position(), made, largest, str(broken))
        return Outcome(towers.position(), len(moves), largest)

    # A long solution repeats a few runs of 2,047 moves of its 11 smallest disks. Where the larger
    # disks are makes no difference to such a run, so it is played once and remembered.
    remembered, played = cache(one_by_one), Outcome(start, 0, 0)
    while played.made < len(moves) and not played.reason:
        position, made, largest = played[:3]
        run = moves[made : made + (1 if made % (_RUN + 1) else _RUN)]
        is_long = len(run) == _RUN and rules == CLASSIC
        after = remembered(run, position[:_SMALL_DISKS]) if is_long else None
        after = after if after and not after.reason else one_by_one(run, position)
        position = after.position + position[len(after.position) :]
        played = Outcome(position, made + after.made, max(largest, after.largest_moved), *after[3:])
    return played


@dataclass(frozen=True, eq=False)
class Game:
    reading: Reading
    listing: Listing
    moves: str  # the codes of the moves, with a source filled in wherever a line names none
    start: str
    goal: str
    rules: str
    numbering: Numbering
    labels_fit: bool  # if not, the labels make so little sense that they are not checked

    @cached_property
    def outcome(self) -> Outcome:
        disk_of = self.numbering.disk_of if self.labels_fit else {}
        return play(self.moves, self.listing.entries, self.start, self.rules, disk_of)

    @cached_property
    def route(self) -> reference.Route:
        return reference.between(self.start, self.goal, self.rules)

    @cached_property
    def shortest(self) -> int:
        return reference.length(self.route)

    @property
    def is_right(self) -> bool:
        return len(self.moves) == self.shortest and self.outcome[:2] == (self.goal, self.shortest)

    def pairs(self) -> Iterator[tuple[str, str]]:
        """The source and the target of each move, whether it is legal or not."""
        return (self.listing.entries[code][2:4] for code in self.moves)

    def steps(self) -> Iterator[Step]:
        """The legal moves."""
        towers = Towers(self.start, self.rules)
        moves = zip(self.reading.line_numbers(), self.pairs(), strict=True)
        for line, (source, target) in islice(moves, self.outcome.made):
            yield Step(line, towers.move(source, target), source, target)

    def name(self, peg: str) -> str:
        return self.listing.notation.pegs.name(peg)


def natural_game(listing: Listing, given: Given) -> Game:
    ends = listing.notation.pegs.ends(given.source, given.target)
    return game_of(natural_reading(listing, *ends), given)


def game_of(reading: Reading, given: Given) -> Game:
    listing, rules = reading.listing, given.rules
    entries, pegs = listing.entries, RULES[rules].pegs
    source, target = listing.notation.pegs.ends(given.source, given.target)
    source = source or _likely_source(reading, target, pegs)
    start = given.position or source * (given.known_disks or MAX_DISKS)
    used = sorted((code for code in entries if code in reading.moves), key=reading.moves.find)
    has_sources = all(entries[code].source for code in used)
    moves = reading.moves if has_sources else _with_sources(reading, start)

    # The label of each early move, with the disk that really moves, shows how the disks are numbered.
    towers, opening = Towers(given.position or source * MAX_DISKS, rules), []
    for code in moves[: play(moves[:_OPENING_MOVES], entries, towers.position(), rules).made]:
        opening.append((entries[code].label, towers.move(*entries[code][2:4])))

    # A missing size or target is guessed from where the moves leave the disks.
    if not (given.known_disks and (target or given.goal)):
        trial = play(moves, entries, start, rules)
        usual_target = pegs[0] if start[-1] == pegs[-1] else pegs[-1]
        disks = given.known_disks or _likely_disks(trial, len(moves), source, usual_target, rules)
        ending = trial.position[disks - 1]
        # After a crash, a small tower on the spare peg is only a stage of a larger puzzle.
        has_crashed = (
            not trial.reason and listing.crash and listing.crash.number >= reading.lines[1]
        )
        if has_crashed and not given.known_disks and ending != (target or usual_target):
            disks, ending = disks + 1, source
        start, target = start[:disks], target or (usual_target if ending == start[-1] else ending)
    goal = given.goal or str(target) * len(start)

    def agreement(numbering: Numbering) -> int:
        return sum(numbering.disk_of.get(label) == disk for label, disk in opening)

    labels = list(dict.fromkeys(filter(None, (entries[code].label for code in used))))
    numbering = max(_numberings(labels, len(start)), key=agreement)
    checked = sum(label in numbering.disk_of for label, _ in opening)
    fit = agreement(numbering) >= listing.notation.wordings[0].disk_share * checked
    fit &= not numbering.is_doubtful
    return Game(reading, listing, moves, start, goal, rules, numbering, fit)


def _numberings(labels: Sequence[str], disks: int) -> Iterator[Numbering]:
    """The ways in which labels may name the disks, the most ordinary first. The labels are in the
    order in which the list first uses them."""

    def ranked(labels: list[str], is_doubtful: bool = False) -> Numbering:
        disk_of = {label: disk for disk, label in enumerate(labels, 1) if label}
        assumed = f"the disks, from the smallest, are {', '.join(disk_of)}"
        return Numbering(disk_of, assumed if len(disk_of) > 1 else "", is_doubtful)

    numbers = sorted((label for label in labels if label.isdecimal() and len(label) < 9), key=int)
    words = [label for label in labels if label not in numbers]
    named = {word: known.RANKS[word] % (disks + 1) for word in words if word in known.RANKS}
    if not numbers:
        yield Numbering(named)
        if {*words} <= {*known.SIZES}:
            yield ranked(sorted(words, key=known.SIZES.index))
        elif not named:
            yield ranked(words)
        return
    for smallest, step in (1, 1), (0, 1), (disks, -1), (disks - 1, -1):
        disk_of = {number: (int(number) - smallest) * step + 1 for number in numbers}
        assumed = "" if smallest == step == 1 else f"disk {smallest} is the smallest"
        yield Numbering(disk_of | named, assumed)
    are_apart = all(int(larger) - int(smaller) > 1 for smaller, larger in pairwise(numbers))
    are_sizes = are_apart and (len(numbers) > 2 or int(numbers[0]) >= 10)
    # In the last order the smallest disk has no label, as when a program's base case prints none.
    yield from (ranked(order, not are_sizes) for order in (numbers, numbers[::-1], ["", *numbers]))


def _with_sources(reading: Reading, start: str) -> str:
    """The moves' codes, with each missing source filled in as the peg where that disk last went."""
    listing, codes = reading.listing, []
    whereabouts = {str(disk): peg for disk, peg in enumerate(start, 1)}
    for code in reading.moves:
        _, label, source, target = listing.entries[code][:4]
        source, whereabouts[label] = source or whereabouts.get(label, start[0]), target
        codes.append(listing.code(Entry("listed", label, source, target)))
    return "".join(codes)


def _likely_source(reading: Reading, target: str | None, pegs: str) -> str:
    """Where the first move starts, unless that move seems to be the mistake."""
    entries, opening = reading.listing.entries, reading.moves[:4]
    sources = [entries[code].source for code in opening]
    if not sources[0]:  # only targets are named, and the first two moves leave the source
        return min(set(pegs) - {entries[code].target for code in opening[:2]})
    is_illegal = play(opening, entries, sources[0] * 4, "four-pegs").reason if all(sources) else ""
    return pegs[0] if sources[0] == target or is_illegal else sources[0]


def _likely_disks(trial: Outcome, count: int, source: str, target: str, rules: str) -> int:
    """The size of the puzzle, from a trial that was played with more disks than it could need."""
    moved = trial.position[: trial.largest_moved]
    if not trial.reason and len(set(moved)) == 1:
        return len(moved)
    disks, length = 0, 0
    while length < count:  # find the smallest puzzle that needs so many moves
        disks += 1
        length = reference.length(reference.between(source * disks, target * disks, rules))
    return disks if length == count else max(disks if trial.reason else 0, len(moved))
