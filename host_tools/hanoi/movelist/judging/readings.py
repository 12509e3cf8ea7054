"""Some lines may or may not be moves, so a list can have several readings.

A reading is the set of groups of lines that it leaves out.
"""

from collections.abc import Iterator
from itertools import combinations

from hanoi.movelist.reading.listing import Listing

Reading = frozenset[int]


def natural(listing: Listing) -> Reading:
    """Leaves out only titles, summaries and traces of calls."""
    headings = (
        at
        for at, group in enumerate(listing.groups)
        if group.is_heading and (group.count > 1 or _may_be_a_title(listing, at))
    )
    return frozenset(headings if listing.groups[0].count else ())


def possible(listing: Listing) -> Iterator[Reading]:
    """Each reading that keeps a fair part of the moves, with those that leave out least first."""
    headings = natural(listing)
    doubtful = [at for at in range(len(listing.groups)) if not _is_surely_moves(listing, at)]
    for size in range(len(doubtful) + 1):
        for reading in map(frozenset, combinations(doubtful, size)):
            kept = listing.count_without(reading | headings)
            if kept and 3 * kept >= listing.count_without(headings):
                yield reading


def _is_surely_moves(listing: Listing, at: int) -> bool:
    """A line that holds a whole move is one, unless a title or a trace could hold the same."""
    group, is_explicit = listing.groups[at], listing.notation.wordings[0].is_explicit
    if at == 0:
        return is_explicit
    is_lone_move = group.first.is_whole and group.count == 1
    return is_lone_move and (is_explicit or not _may_be_a_title(listing, at))


def _may_be_a_title(listing: Listing, at: int) -> bool:
    """Whether a group's first line leaves the peg that the rest of the list starts from."""
    first_move = next(listing.moves(left_out=[at]), None)
    source = listing.notation.pegs.peg_of.get(listing.groups[at].first.source)
    return first_move is not None and first_move[2] in ("", source)
