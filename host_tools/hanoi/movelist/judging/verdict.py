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
    game = _decisive_game(listing, given)
    reasons = doubts.of_right(game, given) if game.is_right else doubts.of_wrong(game, given)
    if doubt := next(reasons, None):
        raise doubt
    return report_of(game, given, is_all_read)


def _decisive_game(listing: Listing, given: Given) -> Game:
    natural = readings.natural(listing)
    game = game_of(listing, natural, given)
    if game.is_right:
        return game
    for reading in readings.possible(listing):
        if reading == natural or not (other := game_of(listing, reading, given)).is_right:
            continue
        prompts = {at for at in natural - reading if _may_be_a_prompt(other, at)}
        if disputed := (natural ^ reading) - prompts:
            group = listing.groups[max(disputed)]
            raise UnclearError(
                "the verdict depends on whether this is a move. If it is, write it like the "
                "others; if not, remove it.",
                group.line or next(listing.moves(range(1, len(listing.groups))))[0],
                group.text or str(listing.notation.wordings[0]),
            )
        return other
    return game


def _may_be_a_prompt(game: Game, at: int) -> bool:
    """`Solving 3 disks: A -> C` looks like a title, but may as well end in the first move."""
    group = game.listing.groups[at]
    is_first = group.line == next(game.moves())[0]
    return is_first and group.first.is_whole and "from" not in group.first.kind.split()
