"""The formats in which `hanoi solve` writes moves."""

import json
from collections.abc import Callable

from hanoi.puzzle.moves import PEGS, Move

# Each takes the move's number, its disk, and its pegs' names.
Notation = Callable[[int, int, str, str], str]

NOTATIONS: dict[str, Notation] = {
    "plain": lambda number, disk, source, target: f"{disk}:{source}->{target}",
    "sentences": lambda number, disk, source, target: (
        f"Move disk {disk} from {source} to {target}."
    ),
    "pairs": lambda number, disk, source, target: f"{source}-{target}",
    "jsonl": lambda number, disk, source, target: json.dumps(
        {"move": number, "disk": disk, "from": source, "to": target}, ensure_ascii=False
    ),
    "csv": lambda number, disk, source, target: f"{number},{disk},{source},{target}",
}

CSV_HEADER = "move,disk,from,to"


def line_writer(notation: str, names: list[str], numbered: bool) -> Callable[[int, Move], str]:
    write, name_of = NOTATIONS[notation], dict(zip(PEGS, names, strict=True))
    numbered = numbered and notation not in ("jsonl", "csv")

    def line(number: int, move: Move) -> str:
        text = write(number, move.disk, name_of[move.source], name_of[move.target])
        return f"{number}. {text}\n" if numbered else text + "\n"

    return line
