"""Puts a verdict into words."""

from collections.abc import Iterator
from itertools import islice

from hanoi.marking.judging import remarks
from hanoi.marking.judging.game import Game
from hanoi.marking.judging.mistakes import diagnosis
from hanoi.marking.report import MOST_REPLAYED, Given, Report, Verdict
from hanoi.marking.text import quoted
from hanoi.puzzle import reference
from hanoi.puzzle.moves import counted


def report_of(game: Game, given: Given, is_all_read: bool) -> Report:
    verdict, message, plain_mistake = _outcome(game)
    mistake = "" if game.is_right else diagnosis(game)
    illegal = game.outcome.illegal
    return Report(
        verdict,
        f"Wrong: {mistake}.\n{message}" if mistake else message,
        line=illegal.line if illegal else None,
        mistake=mistake or plain_mistake,
        moves=game.count,
        start=game.start,
        goal=game.goal,
        position=game.outcome.position,
        peg_names=game.listing.notation.pegs.names,
        assumed=tuple(_assumptions(game, given)),
        notes=tuple(_notes(game)) if is_all_read else ("the rest of the list was not read",),
        replay=tuple(islice(game.steps(), MOST_REPLAYED)),
        illegal=illegal,
        steps=game.steps,
    )


def _outcome(game: Game) -> tuple[Verdict, str, str]:
    """The verdict, what happened, and the same in a few words."""
    outcome, shortest = game.outcome, game.shortest
    if move := outcome.illegal:
        number, pegs = (
            f"{outcome.made + 1:,}",
            f"{game.name(move.source)} to {game.name(move.target)}",
        )
        message = f"Move {number} ({pegs}), on line {move.line:,}, is illegal: {outcome.reason}."
        return "illegal", message, f"move {number} is illegal: {outcome.reason}"
    made = counted(outcome.made, "legal move")
    if left := reference.length(reference.between(outcome.position, game.goal)):
        message = f"Unfinished: after {made}, it needs at least {left:,} more."
        return "unfinished", message, f"it stops after {outcome.made:,} of {shortest:,} moves"
    if wasted := outcome.made - shortest:
        message = f"Solved in {made}, but {shortest:,} would do: it wastes {wasted:,}."
        return "wasteful", message, f"it wastes {counted(wasted, 'move')}"
    disks = counted(len(game.start), "disk")
    return "shortest", f"Right: the shortest solution for {disks}, in {made}.", ""


def _notes(game: Game) -> Iterator[str]:
    for line, total in remarks.wrong_totals(game)[-1:]:
        moves = counted(game.count, "move")
        yield f"line {line.number:,} gives a total of {total:,}, but the list has {moves}"
    if crash := game.listing.crash:
        yield f"the program failed, at line {crash.number:,}: {quoted(crash.text)}"


def _assumptions(game: Game, given: Given) -> Iterator[str]:
    listing = game.listing
    if not given.patterns:
        yield f"a move reads '{listing.notation.wordings[0]}'"
    if not given.pegs:
        yield f"the pegs are {listing.notation.pegs}"
    if game.numbering.assumed:
        yield game.numbering.assumed
    if not given.known_disks:
        yield counted(len(game.start), "disk")
    if not (given.source or given.position):
        yield f"they start on {game.name(game.start[0])}"
    if not (given.target or given.goal):
        yield f"they must end on {game.name(game.goal[0])}"
    for at, group in enumerate(listing.groups[1:], 1):
        subject = f"line {group.line:,}" + (", like others so worded," if group.count > 1 else "")
        yield f"{subject} {'is not' if at in game.left_out else 'holds'} a move"
    if listing.other_lines:
        yield f"there is no move in {counted(listing.other_lines, 'other line')}"
