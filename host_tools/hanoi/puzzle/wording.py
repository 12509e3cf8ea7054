"""Moves, counts and lengths of time as text."""

from hanoi.puzzle.moves import CLASSIC, YEAR_S, Move, counted

_UNITS = (("year", YEAR_S), ("day", 86400), ("hour", 3600), ("minute", 60))


def in_words(move: Move) -> str:
    return f"disk {move.disk} from {move.source} to {move.target}"


def duration(seconds: float) -> str:
    for unit, unit_s in _UNITS:
        if seconds >= 2 * unit_s:
            return counted(round(seconds / unit_s), unit)
    return counted(round(seconds), "second")


def in_binary(number: int, disks: int) -> str:
    """One bit for each disk, the largest first."""
    return f"{number:0{disks}b}"


def counting_base(rules: str, first_peg: str) -> int:
    """The number base in which a move's number shows which disk moves, or 0 if there is none.

    Write the move's number in that base. The position of its lowest non-zero digit, counted from
    the right, is the disk's number. Under the adjacent rules this is true only if the tower starts
    on A or C.
    """
    return {CLASSIC: 2, "adjacent": 0 if first_peg == "B" else 3}.get(rules, 0)


def in_base(number: int, base: int, disks: int) -> str:
    """One digit for each disk, the largest first, and more if the number needs them."""
    digits = ""
    while number or len(digits) < disks:
        number, digit = divmod(number, base)
        digits = f"{digit}{digits}"
    return digits
