"""Rules 1 and 2: how much columns play like pegs, or like a disk."""

from collections.abc import Sequence

from hanoi.puzzle.moves import PEGS
from hanoi.puzzle.rules import IllegalMoveError, Towers

Pair = tuple[str, str]  # a move's source and target, in the list's names
_TALL_TOWER = PEGS[0] * 12


def legal_opening(moves: Sequence[Pair]) -> int:
    """How many moves are legal, from a tower on the first move's source."""
    peg_of = dict(zip(dict.fromkeys(name for move in moves for name in move), PEGS, strict=False))
    towers = Towers(_TALL_TOWER)
    for made, (source, target) in enumerate(moves):
        try:
            towers.move(peg_of[source], peg_of[target])
        except (IllegalMoveError, KeyError):
            return made
    return len(moves)


def rhythm(moves: Sequence[Pair], names: frozenset[str]) -> int:
    """Moves in the rhythm, less those out of it. A shortest solution uses the three pairs of pegs
    in turn, and a mistake upsets that only for a moment."""
    used = [frozenset(move) for move in moves]
    return sum(
        1 if len(pegs & names) == 2 and pegs not in used[max(at - 2, 0) : at] else -1
        for at, pegs in enumerate(used)
    )


def behaves_like_disks(labels: Sequence[str], moves: Sequence[Pair]) -> bool:
    """A disk's move starts where its last one ended, and there are few disks for so many moves."""
    whereabouts: dict[str, str] = {}
    follows = []
    for label, (source, target) in zip(labels, moves, strict=True):
        if label in whereabouts:
            follows.append(whereabouts[label] == source)
        whereabouts[label] = target
    are_few = len(whereabouts) <= len(labels).bit_length() + 1
    return bool(follows) and all(follows) and are_few
