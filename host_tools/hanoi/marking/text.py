"""From bytes to lines, and from a line to its words and numbers."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

from hanoi.errors import InputError

CHUNK_SIZE = 1 << 16
_LONGEST_LINE = 2000

# Chinese, Japanese and Korean put no spaces round a name, so each of their characters is a token.
_SPACELESS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W\d_{_SPACELESS}]"
TIME = r"\d+:\d\d:\d\d(?:[.,]\d+)?|\d+\.\d+(?:e-?\d+)?"
# A word ends where its letters do, or at a capital in the middle: pegA, AMove, AtoC.
_WORD = rf"[A-Z](?=[A-Z][a-z]{{2}}|to[A-Z])|{_LETTER}+?(?:(?<=[a-z])(?=[A-Z])|(?!{_LETTER}))"
TOKENS = re.compile(rf"({TIME}|\d+|{_WORD}|[{_SPACELESS}])")
# For pegs that are run together with their neighbours: AC, ac, 13, fromAtoC.
FINE_TOKENS = re.compile(
    r"(\b[0-3](?=[0-3]\b)|\d+|\b[abcxyz](?=[abcxyz]\b)|\b[A-Z][a-z]{3,}|[A-Z]|[^\W\d_A-Z]+)"
)

# What may end a move. Whichever it is, the piece of text that it ends is called a line.
SPACES = re.compile(r"(\n|(?<=\w)[ \t]+(?=\w))")  # A->C A->B
LINE_ENDS = [
    re.compile(r"(\n)"),
    re.compile(r"([\[\](){}])"),  # a list of tuples, or JSON
    re.compile(r"([\n;|])"),
    re.compile(r"([\n,])"),
    re.compile(r"(\n|(?=Mov|Step))"),  # a program that forgot its line ends
    SPACES,
]
# Colour codes, the [1] that R prints before text, and the "st" of "1st".
_DECORATION = re.compile(r'\x1b\[[\d;?]*[A-Za-z]|\[1\] (?=")|(?:st|nd|rd|th)\b(?<=\d..)')


class UnclearError(InputError):
    """The list cannot be read with certainty, so it gets no verdict."""

    def __init__(self, cause: str, line: int | None = None, text: str = "") -> None:
        super().__init__(cause if line is None else f"Line {line:,}, {quoted(text)}: {cause}")
        self.line = line


Sample = list[tuple[int, str]]  # a text's first lines, with their numbers


class Line(NamedTuple):
    """Tokens are words and numbers. A gap lies before each, and one more after the last."""

    number: int
    text: str
    tokens: list[str]  # in lower case
    spellings: list[str]
    gaps: list[str]

    @classmethod
    def of(cls, number: int, text: str, tokens: re.Pattern[str]) -> "Line":
        pieces = tokens.split(text)
        return cls(number, text, [word.lower() for word in pieces[1::2]], pieces[1::2], pieces[::2])

    @property
    def marks(self) -> set[str]:
        """Its punctuation."""
        return set("".join(self.gaps))

    def tail(self, tokens: int) -> "Line":
        """The line without whatever stands before its last few tokens."""
        gaps = ["", *self.gaps[-tokens:]]
        return self._replace(
            tokens=self.tokens[-tokens:], spellings=self.spellings[-tokens:], gaps=gaps
        )

    def unclear(self, cause: str) -> UnclearError:
        return UnclearError(cause, self.number, self.text)


def quoted(text: str) -> str:
    """A student's text, made short and safe for a terminal."""
    return "'" + "".join(c if c.isprintable() else " " for c in text.strip()[:70]) + "'"


def decoded(file: IO[bytes]) -> Iterator[str]:
    """Only pegs and numbers matter, so it does no harm if words in an old encoding are mangled."""
    head = file.read(CHUNK_SIZE)
    chunks = chain([head], iter(partial(file.read, CHUNK_SIZE), b""))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in codecs.iterdecode(chunks, json.detect_encoding(head), "replace"):
        yield unicodedata.normalize("NFKC", newlines.decode(text))


def lines(chunks: Iterable[str], end: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Each piece of text that is not blank, with the number of the line that it starts on."""
    number, rest = 1, ""
    for chunk in chain(chunks, [None]):
        pieces = end.split(_DECORATION.sub("", rest + (chunk or "")))
        rest = pieces.pop() if chunk is not None and len(pieces[-1]) <= _LONGEST_LINE else ""
        for piece, ending in zip(pieces[::2], [*pieces[1::2], ""], strict=False):
            if text := piece.strip():
                start = number + piece.count("\n", 0, piece.index(text[0]))
                if len(text) > _LONGEST_LINE:
                    raise UnclearError("too long to be a move. Put one on each line.", start, text)
                yield start, text
            number += piece.count("\n") + (ending == "\n")
