"""Cuts text into records, each of which may be a move, and records into words and numbers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hanoi.errors import InputError

LONGEST_RECORD = 2000
# Latin letters are apart from others, since Chinese and Japanese put no spaces round a peg's name.
LATIN = r"[a-zà-öø-ɏ]"
OTHER_LETTER = rf"(?:(?!{LATIN})[^\W\d_])"
TOKEN = re.compile(rf"\d+|{LATIN}+|{OTHER_LETTER}+", re.IGNORECASE)
SINGLE_LETTERS = re.compile(
    rf"\d+|(?<!{LATIN}){LATIN}(?={LATIN}(?!{LATIN}))|{LATIN}+", re.IGNORECASE
)

# What may end a move, most usual first: a line, a bracket, a semicolon, a comma, a space.
SEPARATORS = [
    re.compile(f"([{characters}])") for characters in ("\n", r"\[\](){}", "\n;", "\n,", r"\s")
]
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Record(NamedTuple):
    line: int
    text: str


class UnreadableError(InputError):
    def __init__(self, record: Record, cause: str) -> None:
        text = "".join(c if c.isprintable() else " " for c in record.text.strip()[:70])
        super().__init__(f"Line {record.line:,}, '{text}': {cause}")


class TooLongError(UnreadableError):
    pass


def records(chunks: Iterable[str], separator: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Each piece of text that is not blank, with the line that it starts on."""
    line, rest = 1, ""
    for chunk in chunks:
        *parts, rest = separator.split(_COLOUR_CODE.sub("", rest + chunk))
        for text, end in zip(parts[::2], parts[1::2], strict=True):
            if stripped := text.strip():
                yield _checked(line + text.count("\n", 0, text.index(stripped)), stripped)
            line += text.count("\n") + (end == "\n")
        if len(rest) > LONGEST_RECORD:
            _checked(line, rest)
    if rest.strip():
        yield line + rest[: rest.index(rest.strip())].count("\n"), rest.strip()


def _checked(line: int, text: str) -> tuple[int, str]:
    if len(text) > LONGEST_RECORD:
        raise TooLongError(Record(line, text), "too long to be a move. Put one move on a line.")
    return line, text
