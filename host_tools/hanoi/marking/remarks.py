"""What the text round a list says about it: a crash, the number of disks, the target, a total."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.game import Game
from hanoi.marking.line import Line
from hanoi.marking.listing import Listing

_INTEGER = re.compile(r"(?<!\d)(?:\d{1,3}(?:,\d{3})+|\d{1,20})(?!\d| ?[mμn]?s\b| sec)")
_LONGEST_TOTAL_LINE = 12  # tokens; a longer line is prose, whose numbers may mean anything


class Remark(NamedTuple):
    number: int  # of its line
    text: str


def crash(listing: Listing) -> Remark | None:
    found = (code for code, line in _lines(listing) if known.CRASH.search(line.text))
    return next((_remark(listing, code) for code in found), None)


def other_size(game: Game) -> Remark | None:
    """A line that gives another number of disks, or the total of a larger puzzle."""
    listing, count = game.reading.listing, len(game.moves)
    found = (
        (code, known.STATED_DISKS.search(line.text))
        for code, line in _lines(listing)
        if code not in game.moves
    )
    stated = {int((size[1] or size[2])[:9]): code for code, size in found if size}
    if stated and stated.keys().isdisjoint((len(game.start), count)):  # "7 disks moved" is a total
        return _remark(listing, min(stated.values()))
    for remark, total in wrong_totals(game):
        is_larger_puzzle = total > count and total & (total + 1) == 0
        if is_larger_puzzle or (remark.text.isdecimal() and len(game.start) < total < count - 1):
            return remark
    return None


def other_target(game: Game) -> Remark | None:
    """A title that sends the tower somewhere else, if no other line names the right target."""
    listing = game.reading.listing
    titles = {
        entry.target: code
        for code, entry in listing.entries.items()
        if entry.kind != "listed"
        and entry.is_linked
        and entry.source == game.start[0]
        and code not in game.moves
    }
    titles.pop("", None)
    return _remark(listing, min(titles.values())) if titles and game.goal[0] not in titles else None


def wrong_totals(game: Game) -> Iterator[tuple[Remark, int]]:
    """Lines that give a number of moves other than the list's."""
    listing = game.reading.listing
    lines = [(code, line) for code, line in _lines(listing) if code not in game.moves]
    numbers = sum(line.text.isdecimal() for _, line in lines)
    for code, line in lines:
        words = set(filter(str.isalpha, line.tokens))
        # A number on its own is a total or the size, unless there are many, as in a picture.
        is_lone = line.text.isdecimal() and numbers <= 2 and line.text != str(len(game.start))
        is_total = words & known.MOVES or words & {"total", "count"}
        if (is_lone or is_total) and len(line.tokens) <= _LONGEST_TOTAL_LINE:
            figures = known.STATED_DISKS.sub("", line.text).rpartition("=")[2]
            totals = [int(total.replace(",", "")) for total in _INTEGER.findall(figures)]
            if (
                len(totals) == 1
                and totals[0] != len(game.moves)
                and not listing.entries[code].target
            ):
                yield _remark(listing, code), totals[0]


def _lines(listing: Listing) -> Iterator[tuple[str, Line]]:
    return ((code, entry.line) for code, entry in listing.entries.items() if entry.line.text)


def _remark(listing: Listing, code: str) -> Remark:
    line = listing.entries[code].line
    return Remark(listing.line_number(listing.codes.find(code)), line.text)
