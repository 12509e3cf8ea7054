"""Moves, counts and lengths of time as text."""

from hanoi.puzzle.moves import YEAR_S, Move, counted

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


def in_base_three(number: int, disks: int) -> str:
    """One digit for each disk, the largest first. The adjacent rules count like this."""
    return "".join(str(number // 3**place % 3) for place in reversed(range(disks)))
