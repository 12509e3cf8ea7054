"""Rule 5: decides between right, wrong and no verdict.

Some lines may or may not be moves, so a list can have several readings. It is right if its natural
reading is, wrong only if every reading is, and otherwise gets no verdict. Even then, doubts.py may
withhold the answer.
"""

from collections.abc import Iterator
from itertools import combinations

from hanoi.marking.judging import doubts
from hanoi.marking.judging.feedback import report_of
from hanoi.marking.judging.game import Game, game_of
from hanoi.marking.reading.listing import Listing
from hanoi.marking.report import Given, Report
from hanoi.marking.text import UnclearError

Reading = frozenset[int]  # the groups of lines that are not taken for moves


def is_hopeless(listing: Listing, given: Given) -> bool:
    """Whether every reading of the moves so far has an illegal one."""
    games = (game_of(listing, reading, given) for reading in _possible_readings(listing))
    return all(game.outcome.illegal for game in games)


def judge(listing: Listing, given: Given, is_all_read: bool) -> Report:
    game = _natural_game(listing, given)
    reasons = doubts.of_right(game, given) if game.is_right else doubts.of_wrong(game, given)
    if doubt := next(reasons, None):
        raise doubt
    return report_of(game, given, is_all_read)


def _natural_game(listing: Listing, given: Given) -> Game:
    """The natural reading's game, unless it is wrong and another reading's is right."""
    natural = _natural_reading(listing)
    game = game_of(listing, natural, given)
    for reading in () if game.is_right else _possible_readings(listing):
        if reading != natural and game_of(listing, reading, given).is_right:
            group = listing.groups[max(natural ^ reading)]
            raise UnclearError(
                "the verdict depends on whether this is a move. If it is, write it like the "
                "others; if not, remove it.",
                group.line or next(listing.moves(range(1, len(listing.groups))))[0],
                group.text or str(listing.notation.wordings[0]),
            )
    return game


def _natural_reading(listing: Listing) -> Reading:
    """Leaves out only titles, summaries and traces of calls."""
    headings = (
        at
        for at, group in enumerate(listing.groups)
        if group.is_heading and (group.count > 1 or _may_be_a_title(listing, at))
    )
    return frozenset(headings if listing.groups[0].count else ())


def _possible_readings(listing: Listing) -> Iterator[Reading]:
    """Each reading that keeps a fair part of the moves, with those that leave out least first."""
    headings = _natural_reading(listing)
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
