"""Rule 3: reads a move that is not in the list's own wording, as a base case often is not."""

from itertools import pairwise
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.notation import Notation, direction
from hanoi.marking.pictures import PILE
from hanoi.marking.text import Line

_PICTURE_MARKS = frozenset("[]|:=*#")
_LONGEST_LINK = 4  # words between the two pegs
_BEFORE_OTHER_NUMBERS = known.DISK | known.STEP | known.UNITS | {"n"}


class Paraphrase(NamedTuple):
    disk: str
    source: str
    target: str
    is_certain: bool = True  # false if nothing says which way it goes


class Paraphrases:
    def __init__(self, notation: Notation) -> None:
        self._wording = notation.wordings[0]
        self._pegs, self._tokens = notation.pegs, notation.tokens
        self._usual_way = -1 if self._wording.is_backward else 1

    def move(self, line: Line) -> Paraphrase | None:
        plain = self._without_piles(line)
        return (
            self._repunctuated(line)
            or self._linked_pegs(plain)
            or self._disk_and_destination(plain)
            or (self._only_two_pegs(line) if plain is line else None)
        )

    def may_be_a_move(self, line: Line) -> bool:
        """Of a line in which `move` finds none."""
        wording, words = self._wording, set(line.tokens)
        if len(words & wording.words) >= 3 and not known.COLUMN_NAMES.issuperset(words):
            return True
        if self._pegs.are_numbers and wording.is_bare and all(map(str.isdecimal, words)):
            return not line.text.isdecimal()
        pegs = len(self.peg_places(line))
        if not pegs or self._without_piles(line) is not line:
            return False
        if words & (known.MOVING | {"to", "onto", "from"} | wording.link):
            return True
        is_many_moves = pegs > 3 and pegs == len(line.tokens) and wording.is_bare
        return is_many_moves or (
            wording.has_arrow and pegs != 3 and bool(line.marks & known.ARROWS)
        )

    def fits(self, token: str, part: str) -> bool:
        """Whether a token can stand for this part of the wording."""
        if part in ("{from}", "{to}"):
            return token in self._pegs.peg_of
        return token == part or (part.startswith("{") and token[0].isdecimal())

    def peg_places(self, line: Line) -> list[int]:
        """Which tokens name pegs."""
        return [at for at in range(len(line.tokens)) if self._is_peg(line, at)]

    def disk(self, line: Line) -> str:
        """The number after "disk", if there is one."""
        words = [token for token in line.tokens if token not in known.DISK_FILLERS]
        return next((b for a, b in pairwise(words) if a in known.DISK and b.isdecimal()), "")

    def _is_peg(self, line: Line, at: int) -> bool:
        """The 1 of "disk 1" is not, nor is the "a" of "a disk", nor the drive of a Windows path."""
        before, token, after = ["", *line.tokens, ""][at : at + 3]
        if token not in self._pegs.peg_of or line.gaps[at + 1] in (":\\", ":/"):
            return False
        if token.isdecimal():
            is_close = before not in known.STEP or ":" not in line.gaps[at]
            return not (before in _BEFORE_OTHER_NUMBERS and is_close) and after not in known.UNITS
        is_article = line.spellings[at] == "a" and "a" not in self._pegs.names
        return not (is_article and after.isalpha())

    def _without_piles(self, line: Line) -> Line:
        """Some programs show just the piles that changed."""
        if self._wording.is_bare or not PILE.search(line.text):
            return line
        return Line.of(line.number, PILE.sub(" ", line.text), self._tokens)

    def _repunctuated(self, line: Line) -> Paraphrase | None:
        """The list's own wording, with other punctuation."""
        wording = self._wording
        if len(line.tokens) != len(wording.parts):
            return None
        if not all(map(self.fits, line.tokens, wording.parts)):
            return None
        changed = line.marks ^ set("".join(wording.gaps))
        is_picture = not wording.words and self._pegs.are_numbers and changed & _PICTURE_MARKS
        if is_picture or changed & known.BACKWARD_ARROWS:
            return None
        field = dict(zip(wording.parts, line.tokens, strict=True))
        return Paraphrase(field.get("{disk}", ""), field.get("{from}", ""), field["{to}"])

    def _linked_pegs(self, line: Line) -> Paraphrase | None:
        """Two pegs with "to" or an arrow between them."""
        links = [
            link for ends in pairwise(self.peg_places(line)) if (link := self._link(line, *ends))
        ]
        if self._pegs.are_numbers:  # the 1 of `Shift 1 from 2 to 3` is linked backwards
            links = [link for link in links if link[0] < link[1]] or links
        elif len(links) > 1:
            may_name_the_spare = known.HEADING.search(line.text) or known.VIA & set(line.tokens)
            links = links if may_name_the_spare else []
        return self._paraphrase(line, *links[0], is_certain=True) if links else None

    def _link(self, line: Line, first: int, last: int) -> tuple[int, int] | None:
        """The places of the source and the target."""
        between = line.tokens[first + 1 : last]
        if len(between) > _LONGEST_LINK or any(map(str.isdecimal, between)):
            return None
        way = direction(line.tokens, line.gaps, first, last)
        return (first, last) if way > 0 else (last, first) if way < 0 else None

    def _disk_and_destination(self, line: Line) -> Paraphrase | None:
        disk, places = self.disk(line), self.peg_places(line)
        if not disk or len(places) != 1 or "{disk}" not in self._wording.parts:
            return None
        goes_there = direction(line.tokens, line.gaps, line.tokens.index(disk), places[0]) > 0
        return Paraphrase(disk, "", line.tokens[places[0]]) if goes_there else None

    def _only_two_pegs(self, line: Line) -> Paraphrase | None:
        places = self.peg_places(line)
        are_the_only_numbers = self._wording.is_bare and (
            len(self._wording.parts) == sum(map(str.isdecimal, line.tokens)) == 2
        )
        if len(places) != 2 or (self._pegs.are_numbers and not are_the_only_numbers):
            return None
        return self._paraphrase(line, *places[:: self._usual_way], is_certain=False)

    def _paraphrase(self, line: Line, source: int, target: int, *, is_certain: bool) -> Paraphrase:
        return Paraphrase(self.disk(line), line.tokens[source], line.tokens[target], is_certain)
