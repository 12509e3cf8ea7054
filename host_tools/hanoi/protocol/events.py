"""Events: the lines that a board sends by itself, such as "move 1 1:A->C"."""

import re
from typing import NamedTuple, Self

from hanoi.puzzle.moves import Move

_MOVE = re.compile(r"(move|back) (\d+) (\d+:[ABC]->[ABC])")
_PEG = re.compile(r"(press|refused) ([ABC])")


class Event(NamedTuple):
    """`kind` is move, back, solved, won, press or refused. `text` is the whole line."""

    kind: str
    text: str
    number: int | None = None  # move and back: the count of moves made, after this one
    move: Move | None = None  # move and back
    peg: str | None = None  # press and refused

    @classmethod
    def read(cls, text: str) -> Self:
        if match := _MOVE.fullmatch(text):
            return cls(match[1], text, int(match[2]), Move.read(match[3]))
        if match := _PEG.fullmatch(text):
            return cls(match[1], text, peg=match[2])
        return cls(text.partition(" ")[0], text)

    def __str__(self) -> str:
        return self.text
