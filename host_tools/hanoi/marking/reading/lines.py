"""Rules 3 and 4: what a line is, if it is not simply a move in the list's wording.

It may hold that wording among other text, or tell of a move in other words. It may be a remark,
such as a title or a total. If it could be a move but cannot be read as one, there is no verdict.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.notation import Notation, Wording, one_of
from hanoi.marking.reading.paraphrase import Paraphrases
from hanoi.marking.text import Line

_COMMENT = re.compile(r"(?://|#)\s*[^\W\d]")
_QUESTION = re.compile(r"^(?:[^?]*\?|(?:please )?(?:enter|input|how many)[^:]*:)", re.IGNORECASE)
_CHOICE_OF_PEGS = re.compile(r"[(\[]\w+(?:(?:/|,? or |, ?)\w+){2}[)\]](?= ?[:?])")  # (A/B/C)?
_PROMPT = re.compile(r".*[:?=>]", re.DOTALL)


class Mention(NamedTuple):
    """Words that may be a move. A source or disk that is not named is ""."""

    disk: str
    source: str
    target: str
    kind: str = ""  # the line's other words, which are the same for lines that are worded alike
    is_whole: bool = True  # it holds the list's own wording
    is_heading: bool = False  # it speaks of several disks, or of the whole puzzle
    is_certain: bool = True  # false if nothing says which way it goes


class LineReader:
    def __init__(self, notation: Notation) -> None:
        self._wording = notation.wordings[0]
        self._pegs, self._tokens = notation.pegs, notation.tokens
        self._paraphrases = Paraphrases(notation)
        names = one_of(self._pegs.names)
        self._finders = [(wording, wording.move(names)) for wording in notation.wordings]
        self._with_any_pegs = self._wording.line(self._pegs.lookalike)

    def read(self, number: int, text: str) -> Iterator[Mention | Line]:
        """The line's moves, and whatever remarks stand round them."""
        line = Line.of(number, text, self._tokens)
        found = self._held_moves(line)
        if not found:
            self._refuse_strange_pegs(line)
        edges = [0, *(edge for _, match in found for edge in match.span()), len(text)]
        around = [
            Line.of(number, _CHOICE_OF_PEGS.sub("", text[start:end]), self._tokens)
            for start, end in zip(edges[::2], edges[1::2], strict=True)
        ]
        for wording, match in found:
            disk, source, target = map(str.lower, match.group("disk", "source", "target"))
            is_heading = not wording.is_explicit and bool(
                known.SEVERAL_DISKS.search(around[0].text)
            )
            yield Mention(disk, source, target, self._kind(*around), is_heading=is_heading)
        for piece in around:
            if piece.tokens:
                yield self._in_other_words(piece, is_whole_line=not found) or piece

    def is_cut_short(self, line: Line) -> bool:
        """Whether a line is the beginning of a move."""
        *whole, last = line.tokens
        parts, fits = self._wording.parts, self._paraphrases.fits
        if len(line.tokens) > len(parts) or not all(map(fits, whole, parts)):
            return False
        if line.text.isdecimal() and line.text not in self._pegs.peg_of:
            return False  # a total
        part = parts[len(whole)]
        return fits(last, part) or (len(last) > 1 and part.startswith(last))

    def _kind(self, *pieces: Line) -> str:
        words = {token for piece in pieces for token in piece.tokens if token.isalpha()}
        has_text = any(piece.tokens for piece in pieces)
        return " ".join(sorted(words - self._pegs.peg_of.keys())) or "#" * has_text

    def _held_moves(self, line: Line) -> list[tuple[Wording, re.Match[str]]]:
        """Each place where a wording starts and ends on a token's edge."""
        pieces = (piece for pair in zip(line.gaps, line.spellings, strict=False) for piece in pair)
        edges = list(accumulate(map(len, pieces)))
        starts, ends = edges[::2], set(edges[1::2])
        found, read_to = [], 0
        for start in starts:
            for wording, finder in self._finders:
                match = finder.match(line.text, start) if start >= read_to else None
                if not match or (
                    match.end() not in ends and line.text[match.end() :][:1].isalnum()
                ):
                    continue
                if not wording.is_bare or self._stands_apart(line, match):
                    found.append((wording, match))
                    read_to = match.end()
        return found

    def _stands_apart(self, line: Line, match: re.Match[str]) -> bool:
        """`A C` is a move after a prompt, but not within `A B C`; nor is `3 1` in `2^3 - 1`."""
        before, after = line.text[: match.start()], line.text[match.end() :]
        rest = Line.of(0, f"{_PROMPT.sub('', before)} {after}", self._tokens)
        if self._pegs.are_numbers:
            return not any(map(str.isdecimal, rest.tokens))
        return not self._paraphrases.peg_places(rest)

    def _refuse_strange_pegs(self, line: Line) -> None:
        """A move to a fourth peg. With pegs that are words, a header or title can look like one."""
        if match := self._with_any_pegs.fullmatch(line.text):
            pegs = {name.lower() for name in match.group("source", "target") if name}
            are_words = all(len(name) > 1 and name.isalpha() for name in pegs)
            if not (are_words and (pegs.isdisjoint(self._pegs.peg_of) or self._wording.is_bare)):
                raise line.unclear(f"the pegs are {self._pegs}. Fix it, or name them with --pegs.")

    def _in_other_words(self, line: Line, is_whole_line: bool) -> Mention | None:
        if is_whole_line and _COMMENT.match(line.text) and not self._paraphrases.disk(line):
            return None
        statement = _QUESTION.sub("", line.text)
        is_heading = bool(known.HEADING.search(statement)) and not self._paraphrases.disk(line)
        if move := self._paraphrases.move(line):
            disk, source, target, is_certain = move
            return Mention(disk, source, target, self._kind(line), False, is_heading, is_certain)
        if is_whole_line and not is_heading and self._paraphrases.may_be_a_move(line):
            raise line.unclear(
                f"this may be a move, but the others read '{self._wording}'. "
                "If it is, write it like them; if not, remove it."
            )
        return None
