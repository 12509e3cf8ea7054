"""Rules 5 and 6: reasons to withhold a verdict, though the moves have been read and played."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from hanoi.marking import vocabulary as known
from hanoi.marking.judging import remarks
from hanoi.marking.judging.game import Game, game_of, play
from hanoi.marking.reading.listing import Group
from hanoi.marking.report import MOST_REPLAYED, Given
from hanoi.marking.text import UnclearError
from hanoi.puzzle.moves import MAX_DISKS, counted


def of_right(game: Game, given: Given) -> Iterator[UnclearError]:
    """Why moves that solve some puzzle may not be the answer to the one that was meant."""
    listing = game.listing
    if listing.crash and given.known_disks:
        yield listing.crash.unclear("the moves are right, but the program failed. Look at why.")
    elif listing.crash:
        yield listing.crash.unclear("the program failed, and may have stopped early. Give --disks.")
    if listing.notation.doubt_if_right:
        yield listing.notation.doubt_if_right
    if game.numbering.doubt_if_right:
        yield UnclearError(game.numbering.doubt_if_right)
    if title := _title_taken_for_a_move(game):
        cause = (
            "this is needed as the first move, but looks like a title. Write it like the others."
        )
        yield UnclearError(cause, title.line, title.text)
    if not given.known_disks and (line := remarks.claim_of_other_disks(game)):
        disks = counted(len(game.start), "disk")
        yield line.unclear(f"but the moves are for {disks}. Settle it with --disks.")
    if not (given.target or given.goal) and (line := remarks.claim_of_other_target(game)):
        yield line.unclear("but the moves end elsewhere. Settle it with --to.")
    if not given.known_disks and game.count == 1 and listing.other_lines > 1:
        yield UnclearError(
            "Only one move was found, among other text. If there are more, describe them with "
            "--pattern; if not, give --disks 1."
        )


def of_wrong(game: Game, given: Given) -> Iterator[UnclearError]:
    """Why wrong moves may be the checker's misreading, and not the student's mistake."""
    listing = game.listing
    for at, group in enumerate(listing.groups):
        if at not in game.left_out and not group.first.is_certain:
            cause = "this names two pegs, but may not be a move. Write it as one, or remove it."
            yield UnclearError(cause, group.line, group.text)
    if listing.unread_move and (game.count < game.shortest or not given.known_disks):
        yield listing.unread_move.unclear(
            f"a move seems to be missing, and this may be one. Write it as '{listing.notation.wordings[0]}'."
        )
    if not listing.notation.pegs.are_all_known and listing.other_lines > 1 and not listing.crash:
        yield UnclearError(
            "Only two pegs were found, and other lines may hold moves to the third. Give --pegs."
        )
    if line := _second_solution(game):
        yield UnclearError(f"A second solution starts at line {line:,}. Put each in its own file.")
    if _is_right_by_place(game, given):
        yield UnclearError(
            f"The moves are right only if {listing.notation.pegs} stand for A, B and C, whatever "
            "their names say. If they do, give them with --pegs."
        )


def _title_taken_for_a_move(game: Game) -> Group | None:
    """With an odd number of disks, `From A to C` could stand in for a missing first move."""
    line, _, source, target = next(game.moves())
    if (source, target) != (game.start[0], game.goal[0]):
        return None
    for at, group in enumerate(game.listing.groups):
        names_a_disk = group.first.disk or known.DISK.intersection(group.first.kind.split())
        is_odd_one = group.count == 1 and not group.first.is_whole and not names_a_disk
        if is_odd_one and group.line == line and at not in game.left_out:
            return group
    return None


def _is_right_by_place(game: Game, given: Given) -> bool:
    """Asked for A to B, a list may go from Source to Spare, since that is the second peg."""
    pegs = game.listing.notation.pegs
    if pegs.order != "role" or not given.target:
        return False
    source, target = replace(pegs, order="place").ends(given.source, given.target)
    if not target or target == (source or game.start[0]):
        return False
    by_place = replace(given, source=source and pegs.name(source), target=pegs.name(target))
    return game_of(game.listing, game.left_out, by_place).is_right


def _second_solution(game: Game) -> int | None:
    """The line where a second shortest solution follows a first, after a break in the text."""
    moves = list(islice(game.moves(), MOST_REPLAYED))
    gaps = [after[0] - before[0] for before, after in pairwise(moves)]
    usual_gap = min(gaps, default=0)
    breaks = [at for at, gap in enumerate(gaps, 1) if gap > usual_gap]
    runs = [moves[start:end] for start, end in pairwise([0, *breaks, len(moves)])][:2]
    if len(runs) < 2 or max(map(len, runs)) < 3:
        return None
    for run in runs:
        outcome = play(run, moves[0][2] * MAX_DISKS)
        if outcome.illegal or len(run) != 2**outcome.largest_moved - 1:
            return None
    return runs[1][0][0]
