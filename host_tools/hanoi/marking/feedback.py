"""Puts a verdict into words, and names the mistake if it is a common one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from hanoi.marking.game import Game, game_of, play
from hanoi.marking.remarks import wrong_totals
from hanoi.marking.report import MOST_REPLAYED, Given, Report, Step, Verdict
from hanoi.marking.text import quoted
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS, PEGS, Move, counted
from hanoi.puzzle.rules import BOARD_RULES, RULES, Towers


def report_of(game: Game, given: Given) -> Report:
    outcome, illegal = game.outcome, None
    if outcome.reason:
        source, target = game.listing.entries[game.moves[outcome.made]][2:4]
        disk = Towers(outcome.position, game.rules).top_disk(source)
        illegal = Step(game.reading.line_of(outcome.made), disk, source, target)
    verdict, message, in_short = _what_happened(game, illegal)
    mistake = "" if game.is_right else next(_common_mistakes(game), "")
    return Report(
        verdict,
        f"Wrong: {mistake}.\n{message}" if mistake else message,
        line=illegal.line if illegal else None,
        mistake=f"{in_short}; {mistake}"
        if mistake and verdict == "wasteful"
        else mistake or in_short,
        moves=len(game.moves),
        start=game.start,
        goal=game.goal,
        position=outcome.position,
        peg_names=game.listing.notation.pegs.names,
        assumed=tuple(_assumptions(game, given)),
        notes=tuple(_notes(game)),
        replay=tuple(islice(game.steps(), MOST_REPLAYED)),
        illegal=illegal,
        named_disk=outcome.named_disk,
        steps=game.steps,
        lines=game.reading.lines,
        rules=game.rules,
    )


def _what_happened(game: Game, illegal: Step | None) -> tuple[Verdict, str, str]:
    """The verdict, a sentence that says what happened, and the same in a few words."""
    outcome, shortest = game.outcome, game.shortest
    made = counted(outcome.made, "legal move")
    if illegal:
        move, fault = f"{outcome.made + 1:,}", f"is illegal: {outcome.reason}"
        where = f"({game.name(illegal.source)} to {game.name(illegal.target)}), on line {illegal.line:,}"
        return "illegal", f"Move {move} {where}, {fault}.", f"move {move} {fault}"
    if outcome.position != game.goal:
        left = max(shortest - outcome.made, 1)
        if RULES[game.rules].pegs == PEGS:  # with four pegs, the exact number needs a long search
            left = reference.length(reference.between(outcome.position, game.goal, game.rules))
        message = f"Unfinished: after {made}, it needs at least {left:,} more."
        return "unfinished", message, f"it stops after {outcome.made:,} of {shortest:,} moves"
    if wasted := outcome.made - shortest:
        message = f"Solved in {made}, but {shortest:,} would do: it wastes {wasted:,}."
        return "wasteful", message, f"it solves the puzzle, but wastes {counted(wasted, 'move')}"
    rules = f" under the {game.rules} rules" * (game.rules != CLASSIC)
    puzzle = counted(len(game.start), "disk") + rules
    return "shortest", f"Right: the shortest solution for {puzzle}, in {made}.", ""


def _notes(game: Game) -> Iterator[str]:
    for remark, total in list(wrong_totals(game))[-1:]:
        moves = counted(len(game.moves), "move")
        yield f"line {remark.number:,} gives a total of {total:,}, but the list has {moves}"
    if crash := game.listing.crash:
        yield f"the program failed, at line {crash.number:,}: {quoted(crash.text)}"


def _assumptions(game: Game, given: Given) -> Iterator[str]:
    (wordings, pegs), (first, last) = game.listing.notation, game.reading.lines
    is_known_and_guess = (
        (False, f"the moves are on line{f's {first:,} to' if first < last else ''} {last:,}"),
        (given.patterns, f"a move reads '{wordings[0]}'"),
        (given.pegs, f"the pegs are {pegs}"),
        (not game.labels_fit, game.numbering.assumed),
        (given.known_disks, counted(len(game.start), "disk")),
        (given.source or given.position, f"they start on {game.name(game.start[0])}"),
        (given.target or given.goal, f"they must end on {game.name(game.goal[0])}"),
    )
    return (guess for is_known, guess in is_known_and_guess if guess and not is_known)


def _common_mistakes(game: Game) -> Iterator[str]:
    """Compares a wrong list with what each common mistake would print."""
    disks, entries = len(game.start), game.listing.entries

    def shortest() -> Iterator[Move]:
        return reference.moves_of(game.route)

    def prints(moves: Iterable[Move]) -> bool:
        return all(move and pair == move[1:] for pair, move in zip_longest(game.pairs(), moves))

    has_three_pegs = RULES[game.rules].pegs == PEGS
    for rules in BOARD_RULES if has_three_pegs else ():
        if replace(game, rules=rules).is_right:
            yield f"it is the shortest solution under the {rules} rules, not the {game.rules} ones"
    # Only the disks' numbers can tell a list that lacks disk 1 from one for a smaller puzzle.
    lacks_disk_1 = set(game.numbering.disk_of) == {str(disk) for disk in range(2, disks + 1)}
    if disks > 1 and lacks_disk_1 and prints(move for move in shortest() if move.disk > 1):
        yield "the smallest disk's moves are missing"
    if disks > 1 and prints(move for move in shortest() if move.disk < disks):
        yield "the largest disk's move is missing"
    if prints(chain.from_iterable((move, move) for move in shortest())):
        yield "each move is printed twice"
    if game.outcome.reason and not game.outcome.named_disk:
        undoing = reference.moves_of(reference.between(game.goal, game.start, game.rules))
        if prints(Move(disk, target, source) for disk, source, target in undoing):
            yield "the moves are in reverse order"
        swapped = {c: e._replace(source=e.target, target=e.source) for c, e in entries.items()}
        peg = next(game.pairs())[1]
        is_telling = len(game.moves) >= 3 or peg == game.start[0]
        if is_telling and not play(game.moves, swapped, peg * MAX_DISKS, game.rules).reason:
            yield "source and target are swapped in each line"
    yield from _other_puzzle(game)
    if not has_three_pegs:  # with four there are many shortest solutions, so none to compare with
        return
    compared = enumerate(zip(game.pairs(), shortest(), strict=False))
    at = next((at for at, (pair, move) in compared if pair != move[1:]), None)
    if at is None and game.shortest <= game.outcome.made and game.shortest < len(game.moves):
        yield f"it goes on after the puzzle is solved, at line {game.reading.line_of(game.shortest):,}"
    if at is not None:
        before, rest = reference.split(game.route, at)
        due, line = next(reference.moves_of(rest)), game.reading.line_of(at)
        move = f"{game.name(due.source)} to {game.name(due.target)}"
        if prints(reference.moves_of(before + reference.split(rest, 1)[1])):
            yield f"a move is missing before line {line:,}: {move}"
        if at < game.outcome.made:
            yield f"it first goes astray at move {at + 1:,}, on line {line:,}, which should be {move}"


def _other_puzzle(game: Game) -> Iterator[str]:
    """The differences, if the list is a shortest solution for other disks or other pegs."""
    other = game_of(game.reading, Given(rules=game.rules))
    disks, wanted = len(other.start), len(game.start)
    faults = [f"solves {counted(disks, 'disk')}, not {wanted}"] if disks != wanted else []
    for verb, peg, right in ("starts", other.start, game.start), ("ends", other.goal, game.goal):
        if peg[0] != right[0]:
            faults.append(f"{verb} on {game.name(peg[0])}, not {game.name(right[0])}")
    is_between_towers = len(set(game.start)) == len(set(game.goal)) == 1
    if faults and is_between_towers and other.is_right and not game.listing.crash:
        yield "it " + ", and ".join(faults)
