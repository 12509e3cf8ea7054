"""Puts a verdict into words."""

from collections.abc import Iterator
from itertools import islice

from hanoi.marking import remarks
from hanoi.marking.game import Game
from hanoi.marking.mistakes import diagnosis
from hanoi.marking.report import MOST_REPLAYED, Given, Report, Step, Verdict
from hanoi.marking.text import quoted
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, PEGS, counted
from hanoi.puzzle.rules import RULES, Towers


def report_of(game: Game, given: Given) -> Report:
    listing, outcome = game.reading.listing, game.outcome
    illegal = None
    if outcome.reason:
        source, target = game.entries[game.moves[outcome.made]][2:4]
        disk = Towers(outcome.position, game.rules).top_disk(source)
        illegal = Step(game.reading.line_of(outcome.made), disk, source, target)
    verdict, message, plain_mistake = _outcome(game, illegal)
    crash = remarks.crash(listing)
    mistake = "" if game.is_right else diagnosis(game, bool(crash))
    notes = [
        f"line {remark.number:,} gives a total of {total:,}, but the list has "
        + counted(len(game.moves), "move")
        for remark, total in remarks.wrong_totals(game)
    ][-1:]
    if crash:
        notes.append(f"the program failed, at line {crash.number:,}: {quoted(crash.text)}")
    if mistake:
        message = f"Wrong: {mistake}.\n{message}"
    if verdict == "wasteful":
        mistake = "; ".join(filter(None, (plain_mistake, mistake)))
    return Report(
        verdict,
        message,
        line=illegal.line if illegal else None,
        mistake=mistake or plain_mistake,
        moves=len(game.moves),
        start=game.start,
        goal=game.goal,
        position=outcome.position,
        peg_names=listing.notation.pegs.names,
        assumed=tuple(_assumptions(game, given)),
        notes=tuple(notes),
        replay=tuple(islice(game.steps(), MOST_REPLAYED)),
        illegal=illegal,
        named_disk=outcome.named_disk,
        steps=game.steps,
        lines=game.reading.lines,
        rules=game.rules,
    )


def _outcome(game: Game, illegal: Step | None) -> tuple[Verdict, str, str]:
    """The verdict, a sentence that says what happened, and the same in a few words."""
    outcome, shortest = game.outcome, game.shortest
    made = counted(outcome.made, "legal move")
    if illegal:
        move, pegs = f"{outcome.made + 1:,}", map(game.name, (illegal.source, illegal.target))
        where = f"Move {move} ({' to '.join(pegs)}), on line {illegal.line:,},"
        fault = f"is illegal: {outcome.reason}"
        return "illegal", f"{where} {fault}.", f"move {move} {fault}"
    if not game.is_solved:
        left = max(shortest - outcome.made, 1)
        if RULES[game.rules].pegs == PEGS:  # with four pegs, the exact number needs a long search
            left = reference.length(reference.between(outcome.position, game.goal, game.rules))
        message = f"Unfinished: after {made}, it needs at least {left:,} more."
        return "unfinished", message, f"it stops after {outcome.made:,} of {shortest:,} moves"
    if wasted := outcome.made - shortest:
        message = f"Solved in {made}, but {shortest:,} would do: it wastes {wasted:,}."
        return "wasteful", message, f"it solves the puzzle, but wastes {counted(wasted, 'move')}"
    puzzle = counted(len(game.start), "disk")
    puzzle += f" under the {game.rules} rules" * (game.rules != CLASSIC)
    return "shortest", f"Right: the shortest solution for {puzzle}, in {made}.", ""


def _assumptions(game: Game, given: Given) -> Iterator[str]:
    notation = game.reading.listing.notation
    first, last = game.reading.lines
    yield f"the moves are on line{f's {first:,} to' if first < last else ''} {last:,}"
    if not given.patterns:
        yield f"a move reads '{notation.wordings[0]}'"
    if not given.pegs:
        yield f"the pegs are {notation.pegs}"
    if game.numbering.assumed and game.labels_fit:
        yield game.numbering.assumed
    if not given.known_disks:
        yield counted(len(game.start), "disk")
    if not (given.source or given.position):
        yield f"they start on {game.name(game.start[0])}"
    if not (given.target or given.goal):
        yield f"they must end on {game.name(game.goal[0])}"
