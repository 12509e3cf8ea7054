"""Names what went wrong, by comparing a wrong list with what common mistakes would print."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from hanoi.marking.judging.game import Game, play
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, Move, counted


def diagnosis(game: Game) -> str:
    """In a few words, such as "it ends on B, not C"; or "" if it is no common mistake."""
    diagnoses = (_missing_disk, _backwards, _other_puzzle, _too_much, _one_slip)
    return next(filter(None, (diagnose(game) for diagnose in diagnoses)), "")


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
    if not game.outcome.illegal:
        return ""
    undoing = reference.moves_of(reference.between(game.goal, game.start))
    if _prints(game, (Move(disk, target, source) for disk, source, target in undoing)):
        return "the moves are in reverse order"
    swapped = ((line, "", target, source) for line, _, source, target in game.moves())
    first_target = next(game.moves())[3]
    is_telling = game.count >= 3 or first_target == game.start[0]
    if is_telling and not play(swapped, first_target * MAX_DISKS).illegal:
        return "source and target are swapped in each line"
    return ""


def _other_puzzle(game: Game) -> str:
    """A shortest solution, but for other disks or other pegs."""
    if len(set(game.start)) > 1 or len(set(game.goal)) > 1:
        return ""
    source = next(game.moves())[2]
    outcome = play(game.moves(), source * MAX_DISKS, game.numbering)
    disks, target, wanted = outcome.largest_moved, outcome.position[0], len(game.start)
    is_tower = outcome.position[:disks] == target * disks
    if outcome.illegal or not is_tower or source == target or outcome.made != 2**disks - 1:
        return ""
    if disks < wanted and game.listing.crash:
        return ""  # it has only stopped early
    faults = [f"solves {counted(disks, 'disk')}, not {wanted}"] if disks != wanted else []
    for verb, peg, right in ("starts", source, game.start[0]), ("ends", target, game.goal[0]):
        if peg != right:
            faults.append(f"{verb} on {game.name(peg)}, not {game.name(right)}")
    return "it " + ", and ".join(faults)


def _too_much(game: Game) -> str:
    if game.shortest > 1 and _prints(game, chain(_shortest(game), _shortest(game))):
        return "the solution is printed twice"
    if _prints(game, chain.from_iterable((move, move) for move in _shortest(game))):
        return "each move is printed twice"
    if game.count > game.shortest and _agreeing(game) == game.shortest <= game.outcome.made:
        return f"it goes on after the puzzle is solved, at line {_line_of(game, game.shortest):,}"
    return ""


def _one_slip(game: Game) -> str:
    at = _agreeing(game)
    if at >= min(game.count, game.shortest):
        return ""
    before, rest = reference.split(game.route, at)
    due, after = next(reference.moves_of(rest)), reference.split(rest, 1)[1]
    line, move = _line_of(game, at), f"{game.name(due.source)} to {game.name(due.target)}"
    if _prints(game, reference.moves_of(before + after)):
        return f"a move is missing before line {line:,}: {move}"
    if at < game.outcome.made:
        return f"it first goes astray at move {at + 1:,}, on line {line:,}, which should be {move}"
    return ""


def _shortest(game: Game) -> Iterator[Move]:
    return reference.moves_of(game.route)


def _prints(game: Game, moves: Iterable[Move]) -> bool:
    """Whether the list has the pegs of these moves, and no others."""
    pairs = zip_longest(game.moves(), moves)
    return all(entry and move and entry[2:] == move[1:] for entry, move in pairs)


def _agreeing(game: Game) -> int:
    """How many moves at the beginning are those of the shortest solution."""
    pairs = enumerate(zip(game.moves(), _shortest(game), strict=False))
    differences = (at for at, (entry, move) in pairs if entry[2:] != move[1:])
    return next(differences, min(game.count, game.shortest))


def _line_of(game: Game, index: int) -> int:
    return next(islice(game.moves(), index, None))[0]
