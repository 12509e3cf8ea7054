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
    re.compile(r"[;|/•·]"),
    re.compile(r"(?<=[)\]}])(?=[,\s]*[(\[{])"),
    re.compile(r"[,、]|\b(?:and|then)\b"),
    re.compile(r"(?=Mov|Step|\bmove )"),  # a program that forgot its line ends
    re.compile(r"(?<=\w)\s+(?=\w)"),
]
# One move that is spread over several lines, as indented JSON and YAML have it.
_SPREAD_RECORD = re.compile(
    r"\{(?=[^{}]{0,40}:)[^{}>\n]{0,200}\n[^{}>\x1e\x1f]{0,200}\}"
    r"|\[\n(?:\s*[\"']?\w{1,12}[\"']?,?\n){2,4}\s*\]"
    r'|(?i:\b(?:disk ?[:?=] *\w+\n *)?from(?: peg)? ?[:?=][ "]*\w+"?\n *to(?: peg)? ?[:?=].{1,20})'
)
_MOST_RECORD_LINES = 12
_DATE_OR_TIME = re.compile(r"\b\d{4}-\d\d-\d\d|(?<![\d:])\d\d?:\d\d:\d\d(?![\d:])")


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
        if "\0" in text:
            raise UnclearError("This is not plain text. Save the program's output as a .txt file.")
        yield unicodedata.normalize("NFKC", newlines.decode(text))


def whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, in chunks that each end at the end of a move. A move that is spread over
    several lines is put on the first of them, and a very long line is cut up."""
    rest, may_have_records = "", True
    for chunk in chunks:
        text = rest + chunk
        if may_have_records:  # the search is slow, so it ends after a long chunk that has none
            text, records = _SPREAD_RECORD.subn(_on_one_line, text)
            may_have_records = records > 0 or len(chunk) < CHUNK_SIZE // 4
        # A line this long would leave one of these stretches without a line end.
        half = LONGEST_LINE // 2
        if any(text.find("\n", at, at + half) < 0 for at in range(0, len(text) - half, half)):
            text = "".join(map(_cut_if_long, text.splitlines(keepends=True)))
        # The last lines are held back, since they may be the start of a record.
        end = text.rsplit("\n", _MOST_RECORD_LINES)[0].rfind("\n") + 1
        end = max(end, text.rfind(SPLIT, 0, max(len(text) - LONGEST_LINE, 0)) + 1)
        yield text[:end]
        rest = text[end:]
    yield rest


def with_pairs_split(text: str) -> str:
    """If most of a text's two-digit numbers are pegs run together, as in 13 12 32, writes each of
    those as a move, like 1→3."""
    numbers = re.findall(r"(?<!\d)\d\d(?!\d)", _DATE_OR_TIME.sub("", text))
    for pegs in "123", "012":
        pair = re.compile(rf"(?<!\d)([{pegs}])(?!\1)([{pegs}])(?!\d)")
        pairs = list(filter(pair.fullmatch, numbers))
        # The first peg must be among the sources, or 10 and 20 are more likely the disks' sizes.
        if len(set(pairs)) > 2 and len(pairs) > 0.7 * len(numbers) and min(pairs)[0] == pegs[0]:
            return pair.sub(r" \1→\2 ", text)
    return text


def _cut_if_long(line: str) -> str:
    if len(line) <= LONGEST_LINE or line.startswith(PROSE):
        return line
    for separator in SEPARATORS:
        pieces = separator.split(line.rstrip("\n"))
        if max(map(len, pieces)) <= LONGEST_LINE:
            return SPLIT.join(pieces) + "\n" * line.endswith("\n")
    raise UnclearError("One line is too long to be a move. Put each move on a line of its own.")


def _on_one_line(record: re.Match[str]) -> str:
    return " ".join(record[0].split()) + "\n" * record[0].count("\n")
