"""Names what went wrong, by comparing a wrong list with what common mistakes would print."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from hanoi.marking.game import Game, game_of, play
from hanoi.marking.report import Given
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, PEGS, Move, counted
from hanoi.puzzle.rules import BOARD_RULES, RULES


def diagnosis(game: Game, has_crashed: bool) -> str:
    """The mistake in a few words, such as "it ends on B, not C"; or "" if it is no common one."""
    checks = [_other_rules, _missing_disk, _backwards, *[_other_puzzle] * (not has_crashed)]
    # With four pegs there are many shortest solutions, so there is none to compare with.
    checks += [_too_much, _one_slip] * (RULES[game.rules].pegs == PEGS)
    return next(filter(None, (check(game) for check in checks)), "")


def _other_rules(game: Game) -> str:
    if "D" in game.start + game.goal + "".join(
        game.entries[code].target for code in set(game.moves)
    ):
        return ""
    for rules in BOARD_RULES:
        if rules != game.rules and replace(game, rules=rules).is_right:
            return f"it is the shortest solution under the {rules} rules, not the {game.rules} ones"
    return ""


def _missing_disk(game: Game) -> str:
    disks, labels = len(game.start), set(game.numbering.disk_of)
    # Unless the disks are numbered, a list without the smallest is one for a smaller puzzle.
    lacks_disk_1 = labels and labels == {str(disk) for disk in range(2, disks + 1)}
    if lacks_disk_1 and _prints(game, (move for move in _shortest(game) if move.disk > 1)):
        return "the smallest disk's moves are missing"
    if disks > 1 and _prints(game, (move for move in _shortest(game) if move.disk < disks)):
        return "the largest disk's move is missing"
    if disks > 2 and _prints(game, (move for move in _shortest(game) if move.disk == 1)):
        return "only the smallest disk's moves are there"
    return ""


def _backwards(game: Game) -> str:
    if not game.outcome.reason or game.outcome.named_disk:
        return ""
    undoing = reference.moves_of(reference.between(game.goal, game.start, game.rules))
    if _prints(game, (Move(disk, target, source) for disk, source, target in undoing)):
        return "the moves are in reverse order"
    swapped = {c: e._replace(source=e.target, target=e.source) for c, e in game.entries.items()}
    first_target = next(game.pairs())[1]
    is_telling = len(game.moves) >= 3 or first_target == game.start[0]
    if is_telling and not play(game.moves, swapped, first_target * MAX_DISKS, game.rules).reason:
        return "source and target are swapped in each line"
    return ""


def _other_puzzle(game: Game) -> str:
    """Looks for a shortest solution with other disks, or between other pegs."""
    other = game_of(game.reading, Given(rules=game.rules))
    if len(set(game.start)) > 1 or len(set(game.goal)) > 1 or not other.is_right:
        return ""
    disks, wanted = len(other.start), len(game.start)
    faults = [f"solves {counted(disks, 'disk')}, not {wanted}"] if disks != wanted else []
    for verb, peg, right in ("starts", other.start, game.start), ("ends", other.goal, game.goal):
        if peg[0] != right[0]:
            faults.append(f"{verb} on {game.name(peg[0])}, not {game.name(right[0])}")
    return "it " + ", and ".join(faults) if faults else ""


def _too_much(game: Game) -> str:
    if _prints(game, chain.from_iterable((move, move) for move in _shortest(game))):
        return "each move is printed twice"
    if len(game.moves) > game.shortest and _agreeing(game) == game.shortest <= game.outcome.made:
        line = game.reading.line_of(game.shortest)
        return f"it goes on after the puzzle is solved, at line {line:,}"
    return ""


def _one_slip(game: Game) -> str:
    at = _agreeing(game)
    if at >= min(len(game.moves), game.shortest):
        return ""
    before, rest = reference.split(game.route, at)
    due, after = next(reference.moves_of(rest)), reference.split(rest, 1)[1]
    line, move = game.reading.line_of(at), f"{game.name(due.source)} to {game.name(due.target)}"
    if _prints(game, reference.moves_of(before + after)):
        return f"a move is missing before line {line:,}: {move}"
    if at < game.outcome.made:
        return f"it first goes astray at move {at + 1:,}, on line {line:,}, which should be {move}"
    return ""


def _shortest(game: Game) -> Iterator[Move]:
    return reference.moves_of(game.route)


def _prints(game: Game, moves: Iterable[Move]) -> bool:
    """Whether the list has the pegs of these moves, and no others."""
    return all(move and pair == move[1:] for pair, move in zip_longest(game.pairs(), moves))


def _agreeing(game: Game) -> int:
    """How many of the first moves are those of the shortest solution."""
    pairs = enumerate(zip(game.pairs(), _shortest(game), strict=False))
    differences = (at for at, (pair, move) in pairs if pair != move[1:])
    return next(differences, min(len(game.moves), game.shortest))
