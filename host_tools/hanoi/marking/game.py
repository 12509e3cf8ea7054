"""Plays a reading on the puzzle that was set. What was not set is worked out from the moves."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from hanoi.marking.disks import Numbering, called, numberings
from hanoi.marking.entries import Entry
from hanoi.marking.reading import Reading
from hanoi.marking.report import Given, Step
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers

_OPENING_MOVES = 130
_SMALL_DISKS = 10
_RUN = 1 << _SMALL_DISKS
_UNCHECKED = Numbering({})
Entries = Mapping[str, Entry]


class Outcome(NamedTuple):
    position: str  # at the end, or before the illegal move
    made: int = 0  # legal moves
    largest_moved: int = 0
    reason: str = ""  # why the next move is illegal, if it is
    named_disk: int = 0  # the disk which that move names, if that is the reason


def play(
    moves: str,
    entries: Entries,
    start: str,
    rules: str = CLASSIC,
    numbering: Numbering = _UNCHECKED,
) -> Outcome:
    """Makes moves, given by their codes, until one is illegal."""

    def one_by_one(moves: str, start: str) -> Outcome:
        towers, largest = Towers(start, rules), 0
        for made, code in enumerate(moves):
            _, label, source, target = entries[code][:4]
            named = numbering.disk_of.get(label)
            if named is not None and (top := towers.top_disk(source)) not in (0, named):
                reason = f"it names {called(label)}, but {numbering.name(top)} is on top"
                return Outcome(towers.position(), made, largest, reason, max(named, 0))
            try:
                largest = max(largest, towers.move(source, target))
            except IllegalMoveError as broken:
                return Outcome(towers.position(), made, largest, str(broken))
        return Outcome(towers.position(), len(moves), largest)

    # A long solution repeats a few runs of 1,023 moves of its ten smallest disks. Where the larger
    # disks are makes no difference to such a run, so it is played once and remembered.
    remembered = cache(one_by_one)
    position, made, largest = start, 0, 0
    while made < len(moves):
        run = moves[made : made + (_RUN - 1 if made % _RUN == 0 else 1)]
        is_long = len(run) == _RUN - 1 and rules == CLASSIC
        played = remembered(run, position[:_SMALL_DISKS]) if is_long else None
        if not played or played.reason:
            played = one_by_one(run, position)
        position = played.position + position[len(played.position) :]
        made, largest = made + played.made, max(largest, played.largest_moved)
        if played.reason:
            return Outcome(position, made, largest, played.reason, played.named_disk)
    return Outcome(position, made, largest)


@dataclass(frozen=True, eq=False)
class Game:
    reading: Reading
    moves: str  # the reading's, with a source given to each move that names only its disk
    start: str
    goal: str
    rules: str
    numbering: Numbering
    labels_fit: bool  # if not, the disks' labels make so little sense that they are not checked

    @property
    def entries(self) -> Entries:
        return self.reading.listing.entries

    @cached_property
    def outcome(self) -> Outcome:
        numbering = self.numbering if self.labels_fit else _UNCHECKED
        return play(self.moves, self.entries, self.start, self.rules, numbering)

    @cached_property
    def route(self) -> reference.Route:
        return reference.between(self.start, self.goal, self.rules)

    @cached_property
    def shortest(self) -> int:
        return reference.length(self.route)

    @property
    def is_solved(self) -> bool:
        return not self.outcome.reason and self.outcome.position == self.goal

    @property
    def is_right(self) -> bool:
        return len(self.moves) == self.shortest and self.is_solved

    def pairs(self) -> Iterator[tuple[str, str]]:
        """The source and the target of each move, whether it is legal or not."""
        return (self.entries[code][2:4] for code in self.moves)

    def steps(self) -> Iterator[Step]:
        """The legal moves."""
        towers = Towers(self.start, self.rules)
        moves = zip(self.reading.line_numbers(), self.pairs(), strict=True)
        for line, (source, target) in islice(moves, self.outcome.made):
            yield Step(line, towers.move(source, target), source, target)

    def name(self, peg: str) -> str:
        return self.reading.listing.notation.pegs.name(peg)


def game_of(reading: Reading, given: Given, has_crashed: bool = False) -> Game:
    listing, rules = reading.listing, given.rules
    entries, pegs = listing.entries, RULES[rules].pegs
    source, target = listing.notation.pegs.ends(given.source, given.target)
    source = source or _likely_source(reading, target, pegs)
    tall = given.position or source * (given.known_disks or MAX_DISKS)
    used = sorted((code for code in entries if code in reading.moves), key=reading.moves.find)
    has_sources = all(entries[code].source for code in used)
    moves = reading.moves if has_sources else _with_sources(reading, tall)

    start, goal = tall, given.goal or (target or "") * len(tall)
    if not (given.known_disks and goal):
        trial = play(moves, entries, tall, rules)
        usual_target = pegs[0] if tall[-1] == pegs[-1] else pegs[-1]
        # After a crash, the moves so far do not show how large the puzzle was, or where it ends.
        disks = given.known_disks or _likely_disks(trial, len(moves), tall[0], usual_target, rules)
        ending = trial.position[disks - 1]
        if has_crashed and not given.known_disks and ending != (target or usual_target):
            disks, ending = disks + 1, tall[0]
        start = tall[:disks]
        goal = given.goal or (target or (usual_target if ending == start[-1] else ending)) * disks

    towers, opening = Towers(given.position or source * MAX_DISKS, rules), []
    for code in moves[: play(moves[:_OPENING_MOVES], entries, towers.position(), rules).made]:
        opening.append((entries[code].label, towers.move(*entries[code][2:4])))
    labels = list(dict.fromkeys(filter(None, (entries[code].label for code in used))))
    numbering = max(numberings(labels, len(start)), key=lambda each: each.agreement(opening))
    checked = sum(label in numbering.disk_of for label, _ in opening)
    share = listing.notation.wordings[0].disk_share
    labels_fit = numbering.agreement(opening) >= share * checked and not numbering.is_doubtful
    return Game(reading, moves, start, goal, rules, numbering, labels_fit)


def _with_sources(reading: Reading, start: str) -> str:
    """A move that names only its disk and its target starts wherever that disk last went."""
    listing, codes = reading.listing, []
    whereabouts = {str(disk): peg for disk, peg in enumerate(start, 1)}
    for code in reading.moves:
        _, label, source, target = listing.entries[code][:4]
        source = source or whereabouts.get(label, start[0])
        codes.append(listing.code(Entry("listed", label, source, target)))
        whereabouts[label] = target
    return "".join(codes)


def _likely_source(reading: Reading, target: str | None, pegs: str) -> str:
    """Where the first move starts, unless that move seems to be the mistake."""
    entries, opening = reading.listing.entries, reading.moves[:4]
    sources = [entries[code].source for code in opening]
    if not sources[0]:  # only targets are named, and the first two moves leave the source
        return min(set(pegs) - {entries[code].target for code in opening[:2]})
    is_illegal = all(sources) and play(opening, entries, sources[0] * 4, "four-pegs").reason
    is_ordered = reading.listing.notation.pegs.order != "unknown"
    return pegs[0] if is_ordered and (sources[0] == target or is_illegal) else sources[0]


def _likely_disks(trial: Outcome, count: int, source: str, target: str, rules: str) -> int:
    """The size of the puzzle, from a trial that was played with more disks than it could need."""
    moved = trial.position[: trial.largest_moved]
    if not trial.reason and len(set(moved)) == 1:
        return len(moved)
    disks, length = 0, 0
    while length < count:
        disks += 1
        length = reference.length(reference.between(source * disks, target * disks, rules))
    if length == count:
        return disks
    return max(disks, len(moved)) if trial.reason else len(moved)
