"""The natural reading of a listing: which of its lines are played as moves.

Every line that could be a move is played, unless it is a title or a quotation. This is what makes
"right" safe: there is no other way for such a line to be left out.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from hanoi.marking import vocabulary as known
from hanoi.marking.entries import Entry
from hanoi.marking.line import Line
from hanoi.marking.listing import REMARK, Listing

PLAYED = "listed", "possible"


@dataclass(frozen=True)
class Reading:
    """The moves in a listing, from `start` to `end`. A place is an index into its codes."""

    listing: Listing
    codes: str  # the listing's codes, with REMARK for each possible move that is not played
    unreadable: list[int]  # the places of lines that may be moves, but say too little to be played
    start: int
    end: int

    @cached_property
    def moves(self) -> str:
        """The codes of the moves that are played."""
        return self.listing.only(self.codes[self.start : self.end], *PLAYED)

    def places(self) -> Iterator[int]:
        """The place of each move."""
        move = re.compile(self.listing.pattern(*PLAYED))
        return (found.start() for found in move.finditer(self.codes, self.start, self.end))

    def line_numbers(self) -> Iterator[int]:
        """The line of each move."""
        line, counted = 1, 0
        for place in self.places():
            line, counted = line + self.codes.count("\n", counted, place), place
            yield line

    def line_of(self, move: int) -> int:
        return self.listing.line_number(next(islice(self.places(), move, None)))

    @cached_property
    def lines(self) -> tuple[int, int]:
        """The lines of the first move and the last."""
        last = self.codes.rfind(self.moves[-1], 0, self.end)
        return self.line_of(0), self.listing.line_number(last)

    @cached_property
    def parts(self) -> "list[Reading]":
        """The reading, cut at each gap: wherever two moves are further apart than is usual."""
        steps = (after - before for before, after in pairwise(islice(self.places(), 200)))
        width, move = max(min(steps, default=2), 2), self.listing.pattern(*PLAYED)
        gap = re.compile(f"(?<={move})[^{move[1:]}{{{width},}}+(?=.)")
        gaps = gap.finditer(self.codes, self.start + 1, self.end)
        cuts = [self.start, *(gap.start() for gap in gaps), self.end]
        return [replace(self, start=start, end=end) for start, end in pairwise(cuts)]

    def heading(self) -> list[Line]:
        """The lines of text in the gap before its first move."""
        codes = self.listing.codes[self.start : next(self.places())].replace("\n", "")
        return [self.listing.entries[code].line for code in codes]


def natural_reading(listing: Listing, start_peg: str | None, goal_peg: str | None) -> Reading:
    codes = listing.codes
    possible = {at: listing.entries[codes[at]] for at in listing.places("possible")}
    passed_over = _passed_over(listing, possible, start_peg, goal_peg) if possible else set()
    unreadable = [at for at in possible if at not in passed_over and not possible[at].is_whole]
    cuts = pairwise([-1, *sorted(passed_over.union(unreadable)), len(codes)])
    played = REMARK.join(codes[before + 1 : after] for before, after in cuts)
    return Reading(listing, played, unreadable, 0, len(codes))


def _passed_over(
    listing: Listing, possible: dict[int, Entry], start_peg: str | None, goal_peg: str | None
) -> set[int]:
    """The places of the titles and the quotations, among the lines that could be moves."""
    places = list(listing.places("listed"))
    listed = [listing.entries[listing.codes[at]] for at in places]
    different_moves = set(listed)
    start, goal = start_peg or listed[0].source, goal_peg or listed[-1].target
    shapes = Counter(entry.line.shape for entry in possible.values() if entry.is_whole)
    usual_lines = 2 * listing.codes.count("\n", places[0], places[:2][-1]) - 1
    titles, quotations = set(), set()
    for at, entry in possible.items():
        line, moves_before = entry.line, bisect(places, at)
        is_among, is_after = 0 < moves_before < len(places), moves_before == len(places)
        gap = (places[-1], at) if is_after else (at, places[0])
        adjoins = not is_among and listing.codes.count("\n", *gap) <= max(usual_lines, 1)
        is_move_shaped = entry.has_wording and entry.is_linked and not line.is_heading
        if adjoins and not is_after and is_move_shaped:
            continue  # the first move, with a prompt in front of it
        # A word such as "then" shows that a line is one of the steps.
        is_step = not known.SEQUENCE.isdisjoint(line.tokens if adjoins else line.tokens[:is_after])
        is_end_to_end = entry.source in ("", start) and entry.target in ("", goal)
        is_title = is_end_to_end and not entry.label and not is_step
        is_by_chance = not entry.is_linked and not (is_after and not line.other_words)
        if (is_title or is_by_chance) and not is_among and shapes[line.shape] < 2:
            titles.add(at)

        # A line is a quotation if it reads like a remark, and describes one of the list's moves.
        is_echo = shapes[line.shape] == len(places) > 1  # every move is said in two ways
        is_remark = entry.is_prose or line.is_heading or not entry.is_whole
        is_remark |= not (is_among or adjoins) and bool(line.other_words | line.context)
        leaves_goal = entry.source == goal if entry.source else entry.target not in ("", goal)
        is_remark &= not (is_step or (is_after and leaves_goal))
        beside = listed[max(moves_before - 1, 0) : moves_before + 1]
        quotable = beside if is_among or is_echo else different_moves
        if (is_remark or is_echo or line.is_quoting) and any(map(entry.could_be, quotable)):
            quotations.add(at)
    # If the moves are themselves in varied sentences, a "quotation" may be a repeated move. Play it.
    played = [possible[at] for at in possible.keys() - titles - quotations]
    played = [entry for entry in played if entry.is_whole and not entry.has_wording]
    for at in [at for at in quotations if possible[at].is_whole] if played else ():
        if places[0] < at < places[-1] or any(entry.is_prose for entry in played):
            quotations.remove(at)
    return titles | quotations
