"""Rule 1: whether a guess's columns can be pegs at all. If no guess's can, there is no verdict."""

from hanoi.marking import vocabulary as known
from hanoi.marking.inferring.guess import Guess
from hanoi.marking.inferring.likeness import behaves_like_disks, legal_opening
from hanoi.marking.pegs import are_usual

_MOSTLY = 0.6


def is_plausible(guess: Guess, lines: int) -> bool:
    """`lines` is how many lines of the text might be moves."""
    if guess.rows < 3 and not _is_unlike_prose(guess):
        return False
    if guess.first_is_disk:
        return _are_disk_and_destination(guess) and not _other_peg_columns(guess)
    return _are_source_and_target(guess, lines) and not _names_more_than_a_move(guess)


def _is_unlike_prose(guess: Guess) -> bool:
    """Any sentence may have "to" between two words, so one or two lines must show more."""
    if not are_usual(guess.names) or (len(guess.names) == 1 and not guess.first_is_disk):
        return False
    has_a_number = any(map(guess.table.is_number, guess.other_columns))
    clues = bool(guess.direction) + has_a_number + (guess.rows > 1)
    return clues >= 2 or guess.words <= known.MOVE_WORDS


def _are_source_and_target(guess: Guess, lines: int) -> bool:
    table, rows = guess.table, guess.rows
    if table.is_labelled(guess.first, known.DISK) and table.is_number(guess.first) and rows < 7:
        return False  # `disk 1 to 3` takes a long game to prove that 1 is a peg
    rows_with_two_pegs = sum(len(guess.names.intersection(pair)) == 2 for pair in guess.pairs)
    if rows_with_two_pegs < _MOSTLY * rows or not _are_peg_names(guess):
        return False
    plays_well = rows >= 3 and guess.rows_like_hanoi >= _MOSTLY * rows
    is_all_there_is = rows >= _MOSTLY * lines and (
        are_usual(guess.names) or not guess.other_columns
    )
    return bool(guess.direction) or plays_well or is_all_there_is


def _are_disk_and_destination(guess: Guess) -> bool:
    table, disk = guess.table, guess.first
    is_sideways = guess.names <= {"left", "right", "l", "r"}  # which way, and not to which peg
    if is_sideways or guess.direction < 0:
        return False
    if table.is_labelled(disk, known.DISK) and guess.direction:
        return (table.is_number(disk) or table.varies(disk)) and _are_peg_names(guess)
    is_legal = legal_opening(guess.pairs) == guess.rows
    if table.is_number(disk) == table.is_number(guess.last):
        return is_legal and guess.rows >= 7  # `1 to 3` is more likely to be two pegs
    is_shown = guess.rows >= 3 and (guess.direction > 0 or is_legal)
    return is_shown and not table.counts(disk) and are_usual(guess.names)


def _are_peg_names(guess: Guess) -> bool:
    """Names that pegs usually have, or any three that take turns."""
    vary = all(map(guess.table.varies, guess.peg_columns))
    return are_usual(guess.names) or (guess.rows >= 3 and len(guess.names) == 3 and vary)


def _names_more_than_a_move(guess: Guess) -> bool:
    """As when a line holds several moves, or a call such as `hanoi(3, A, C, B)`."""
    others = _other_peg_columns(guess)
    if len(others) != 1 or guess.direction:
        return len(others) > 1
    tokens = guess.table.columns[others[0]]
    is_spare = all(token not in pair for token, pair in zip(tokens, guess.pairs, strict=True))
    return is_spare or not guess.table.is_number(others[0])


def _other_peg_columns(guess: Guess) -> list[int]:
    return [column for column in guess.other_columns if _holds_pegs(guess, column)]


def _holds_pegs(guess: Guess, column: int) -> bool:
    table, tokens = guess.table, guess.table.columns[column]
    if table.is_labelled(column, known.VIA | known.DISK) or table.counts(column):
        return False
    is_echo = any(tokens == table.columns[at] for at in guess.peg_columns)  # "so C has 2"
    is_disk = table.is_number(column) and behaves_like_disks(tokens, guess.pairs)
    are_pegs = guess.names.issuperset(tokens) or are_usual(guess.names.union(tokens))
    return table.varies(column) and are_pegs and not (is_echo or is_disk)
