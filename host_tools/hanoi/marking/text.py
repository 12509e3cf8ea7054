"""From a file's bytes to its lines, without holding a long file in memory."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from hanoi.errors import InputError, Remedy

CHUNK_SIZE = 1 << 16
LONGEST_LINE = 2000
# `str.splitlines` splits at this character too. So it can separate moves that share a line,
# without changing the numbers of the lines.
SPLIT = "\x1e"
PROSE = "\x1f"  # put before a line to say that no move is to be read from it

# What may stand between two moves on one line, in the order in which they are tried.
SEPARATORS = [
    re.compile(r"(?<=[.!?])\s+|(?<=。)"),
    re.compile(r"[;|]"),
    re.compile(r"(?<=[)\]}])(?=[,\s]*[(\[{])"),
    re.compile(r"[,、]|\b(?:and|then)\b"),
    re.compile(r"(?=Mov|Step)"),  # a program that forgot its line ends
    re.compile(r"(?<=\w)\s+(?=\w)"),
]
# One move in brackets, spread over several lines, as indented JSON has it.
_SPREAD_RECORD = re.compile(
    r"\{(?=[^{}]{0,40}:)[^{}>\n]{0,200}\n[^{}>]{0,200}\}"
    r"|\[\n(?:\s*[\"']?\w{1,12}[\"']?,?\n){2,4}\s*\]"
)
_MOST_RECORD_LINES = 12


class UnclearError(InputError):
    """The list cannot be read with certainty, so it gets no verdict."""

    def __init__(
        self, cause: str, remedy: Remedy | None = None, line: int | None = None, text: str = ""
    ) -> None:
        if line is not None:
            cause = f"Line {line:,}{f', {quoted(text)}' if text else ''}: {cause}"
        super().__init__(cause, remedy)
        self.line = line


def quoted(text: str) -> str:
    """A student's text, made short and safe for a terminal."""
    return "'" + "".join(c if c.isprintable() else " " for c in text.strip()[:70]) + "'"


def decoded(file: IO[bytes]) -> Iterator[str]:
    """The file's text, a chunk at a time. Words in an old encoding come out mangled, which does
    no harm, since only pegs and numbers matter."""
    head = file.read(CHUNK_SIZE)
    chunks = chain([head], iter(partial(file.read, CHUNK_SIZE), b""))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in codecs.iterdecode(chunks, json.detect_encoding(head), "replace"):
        yield unicodedata.normalize("NFKC", newlines.decode(text))


def whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, in chunks that each end at the end of a move, and have no move that is
    spread over several lines."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        if "{" in text or "[" in text:
            text = _SPREAD_RECORD.sub(_on_one_line, text)
        # The last lines are held back, since they may be the start of a record.
        done = text.rsplit("\n", _MOST_RECORD_LINES)[0].rfind("\n") + 1
        done, rest = text[:done], text[done:]
        if len(rest) > CHUNK_SIZE:
            *pieces, rest = in_pieces(rest)
            done += SPLIT.join(pieces) + SPLIT
        yield done
    yield rest


def in_pieces(text: str) -> list[str]:
    """Cuts a very long line at the first kind of separator that is frequent in it."""
    for separator in SEPARATORS:
        pieces = separator.split(text)
        if max(map(len, pieces)) <= LONGEST_LINE:
            return pieces
    raise UnclearError("One line is too long to be a move. Put each move on a line of its own.")


def _on_one_line(record: re.Match[str]) -> str:
    return " ".join(record[0].split()) + "\n" * record[0].count("\n")
