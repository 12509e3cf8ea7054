"""Decides between right, wrong and no verdict.

A list is right if its natural reading is, wrong only if every reading is, and otherwise gets no
verdict. Even then, a reason to doubt the answer withholds it.
"""

from hanoi.movelist.judging import doubts, readings
from hanoi.movelist.judging.feedback import report_of
from hanoi.movelist.judging.game import Game, game_of
from hanoi.movelist.reading.listing import Listing
from hanoi.movelist.report import Given, Report
from hanoi.movelist.text import UnclearError


def is_hopeless(listing: Listing, given: Given) -> bool:
    """Whether every reading of the moves so far has an illegal one."""
    games = (game_of(listing, reading, given) for reading in readings.possible(listing))
    return all(game.outcome.illegal for game in games)


def judge(listing: Listing, given: Given, is_all_read: bool) -> Report:
    game = _natural_game(listing, given)
    reasons = doubts.of_right(game, given) if game.is_right else doubts.of_wrong(game, given)
    if doubt := next(reasons, None):
        raise doubt
    return report_of(game, given, is_all_read)


def _natural_game(listing: Listing, given: Given) -> Game:
    """The natural reading's game, unless it is wrong and another reading's is right."""
    natural = readings.natural(listing)
    game = game_of(listing, natural, given)
    for reading in () if game.is_right else readings.possible(listing):
        if reading != natural and game_of(listing, reading, given).is_right:
            group = listing.groups[max(natural ^ reading)]
            raise UnclearError(
                "the verdict depends on whether this is a move. If it is, write it like the "
                "others; if not, remove it.",
                group.line or next(listing.moves(range(1, len(listing.groups))))[0],
                group.text or str(listing.notation.wordings[0]),
            )
    return game
