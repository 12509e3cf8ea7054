"""A whole text as entries, kept compactly enough for millions of moves.

A long list has few different lines. Each different entry gets a code, which is one character, and
the listing is a string of these codes with the text's own line ends. Work on long lists is then
done by string operations, and each different line is examined only once.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.entries import Entry, entries_of
from hanoi.marking.line import Line, lines_in
from hanoi.marking.text import LONGEST_LINE, PROSE, UnclearError
from hanoi.marking.wording import Notation

REMARK = "\1"  # the code of a line of text that is not kept
_FIRST_CODE = ord("\n") + 1
_MOST_KEPT_TEXTS = 2000
_MOST_ENTRIES = 4000
_MOST_REMEMBERED_LINES = 100_000
_RARE_LINE_RANK = 18  # in a classic list, the 18th commonest line is about one in 200
_LONGEST_PAUSE = 1 << 18  # characters with no move
_STEP_NUMBER = re.compile(r"[0-9][0-9]{3,}")
_NUMBERED_LINE = re.compile(rb"([0-9]{4,}+).*+\n")


class Remark(NamedTuple):
    """A line of text, with its number."""

    number: int
    text: str


class Listing(dict[str, str]):
    """A text's codes and their entries. It is also a cache: listing[line] gives that line's codes."""

    def __init__(self, notation: Notation, rewrite: Callable[[str], str] = str) -> None:
        self.notation = notation
        self.entries = {REMARK: Entry("text")}
        self.codes = ""
        self.listed_count = 0
        self._rewrite = rewrite
        self._code_of: dict[Entry, str] = {}
        self._pause = 0

    def read(self, chunks: Iterator[str], most_moves: int) -> bool:
        """Takes in chunks of whole lines until it has `most_moves`. Says whether it got so far."""
        remembered_codes = lru_cache(512)(self._codes_of)
        parts, rare_line = [self.codes], ""
        for chunk in chunks:
            # Step numbers make every line different, so they are overwritten if most of the last 150
            # lines differ. The top of the text is left as it is, since it may give a total.
            top = 0 if self.listed_count else 4 * LONGEST_LINE
            for blanked in _with_columns_blanked, partial(_STEP_NUMBER.sub, "1000"):
                if len(set(chunk[top:].rsplit("\n", 150)[1:])) > 100:
                    chunk = chunk[:top] + blanked(chunk[top:])
            if len(self) > _MOST_REMEMBERED_LINES:
                self.clear()
            # A solution repeats itself. Cut at a line that is rare, such as a move of disk 8, it has
            # few different pieces, and each of them is turned into codes only once.
            if self.listed_count and not rare_line:
                common = Counter(chunk.splitlines(keepends=True)).most_common(_RARE_LINE_RANK)
                rare_line = common[-1][0] if common and common[-1][0].endswith("\n") else ""
            *stretches, last = chunk.split(rare_line) if rare_line else [chunk]
            codes = "".join(remembered_codes(text + rare_line) for text in stretches)
            parts.append(codes + self._codes_of(last))
            moves = len(self.only(parts[-1], "listed"))
            self.listed_count += moves
            self._pause = 0 if moves else self._pause + len(chunk)
            if self._pause > _LONGEST_PAUSE:
                raise UnclearError(f"{_LONGEST_PAUSE:,} characters in a row have no move in them.")
            if self.listed_count >= most_moves:
                break
        self.codes = "".join(parts)
        return self.listed_count >= most_moves

    def _codes_of(self, text: str) -> str:
        return "".join(map(self.__getitem__, text.splitlines(keepends=True)))

    def __missing__(self, text: str) -> str:
        if text.startswith(PROSE):
            entries = [Entry("text", line=Line(text[1:LONGEST_LINE]))] if text[1:].strip() else []
        else:
            lines = [line for line in lines_in(self._rewrite(text)) if line.tokens]
            entries = [entry for line in lines for entry in entries_of(line, self.notation)]
        codes = "".join(map(self.code, entries))
        # After a line like "In short: A-C, A-B", add a gap, since the next line may start a new list.
        if entries and entries[0].kind != "listed" == entries[-1].kind:
            codes += REMARK
        self[text] = codes = codes + "\n" * text.endswith("\n")
        return codes

    def code(self, entry: Entry) -> str:
        if entry not in self._code_of:
            is_surplus = entry.kind == "text" and len(self.entries) > _MOST_KEPT_TEXTS
            if is_surplus and not known.CRASH.search(entry.line.text):
                return REMARK
            if len(self.entries) > _MOST_ENTRIES:
                raise UnclearError(
                    f"Over {_MOST_KEPT_TEXTS:,} lines differ from the rest. Use one wording."
                )
            code = self._code_of[entry] = chr(_FIRST_CODE + len(self.entries))
            self.entries[code] = entry
        return self._code_of[entry]

    def pattern(self, *kinds: str) -> str:
        """A regular expression for the code of an entry of these kinds. It has NUL in it, which is
        no code, because a character class may not be empty."""
        codes = "".join(code for code, entry in self.entries.items() if entry.kind in kinds)
        return f"[\0{re.escape(codes)}]"

    def only(self, codes: str, *kinds: str) -> str:
        """These codes, without line ends or entries of other kinds."""
        others = (code for code, entry in self.entries.items() if entry.kind not in kinds)
        return codes.translate(dict.fromkeys(map(ord, ("\n", *others))))

    def places(self, *kinds: str) -> Iterator[int]:
        """Where the entries of these kinds are in `codes`."""
        return (found.start() for found in re.finditer(self.pattern(*kinds), self.codes))

    def line_number(self, place: int) -> int:
        return self.codes.count("\n", 0, place) + 1

    def texts(self, but_for: str = "") -> list[tuple[str, Entry]]:
        """The codes and entries of the lines whose text was kept."""
        return [
            (c, entry) for c, entry in self.entries.items() if entry.line.text and c not in but_for
        ]

    def remark(self, code: str) -> Remark:
        return Remark(self.line_number(self.codes.find(code)), self.entries[code].line.text)

    @property
    def crash(self) -> Remark | None:
        """The first line that shows that a program has crashed."""
        found = (code for code, entry in self.texts() if known.CRASH.search(entry.line.text))
        return next(map(self.remark, found), None)


def _with_columns_blanked(text: str) -> str:
    """Overwrites step numbers with 1s. Where lines are equally long, each digit of those numbers is
    a column, and one slice overwrites it. That is four times as fast as a regular expression."""
    data, at = bytearray(text.encode()), 0
    for _ in range(100):  # lines that keep changing their length are left to the expression
        if not (number := _NUMBERED_LINE.search(data, at)):
            break
        end = number.end()
        width = end - data.rfind(b"\n", 0, end - 1) - 1
        ends = data[end - 1 : end + 600 * width : width]
        rows = len(ends) - len(ends.lstrip(b"\n"))
        at = end + (rows - 1) * width
        for column in range(*number.span(1)):
            if data[column:at:width].isdigit():
                data[column:at:width] = b"1" * rows
    return data.decode()
