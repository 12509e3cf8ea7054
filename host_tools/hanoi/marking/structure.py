"""Finds the lists in a text that have a structure: JSON or Python, tables, and fenced blocks.

Each is rewritten in place with one move to a line, and keeps the numbers of its lines.
"""

import ast
import csv
import re
import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.line import Line, lines_in
from hanoi.marking.text import LONGEST_LINE, PROSE, SPLIT

# Balanced square brackets, up to three deep, that begin like a list of records or strings.
_LIST = re.compile(
    r"\[(?=(?:\s|#.{0,200}\n){0,200}+(?:[\[({\"']|\w+\())"
    r"(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]"
)
_FENCE = re.compile(r"^[ \t]*(```|~~~).*\n((?s:.*?))^[ \t]*\1", re.MULTILINE)
_TOWARDS = re.compile(r"\b(?:" + "|".join(sorted(known.TO | known.TARGET)) + ")", re.IGNORECASE)


class Block(NamedTuple):
    """A list, and the part of the whole text that it stands for."""

    start: int
    end: int
    text: str


def blocks_in(text: str) -> list[Block]:
    """The structured lists, in order. If a fenced block holds JSON or a table, only that is given."""
    blocks: list[Block] = []
    fenced = (Block(*fence.span(2), fence[2]) for fence in _FENCE.finditer(text))
    taken = bytearray(len(text))
    for block in *_literals(text), *_tables(text), *fenced:
        if taken.find(1, block.start, block.end) < 0:
            taken[block.start : block.end] = b"\1" * (block.end - block.start)
            blocks.append(block)
    return sorted(blocks)


def rewritten(text: str, blocks: list[Block], keep_prose: bool) -> str:
    """The text with these blocks in their rewritten form. Unless `keep_prose` is set, the rest is
    marked so that no move is read from it."""

    def outside(prose: str) -> str:
        return prose if keep_prose else "".join(PROSE + line for line in prose.splitlines(True))

    pieces, done = [], 0
    for block in blocks:
        pieces += outside(text[done : block.start]), block.text
        done = block.end
    return SPLIT.join([*pieces, outside(text[done:])])


def row_rewriter(header: str) -> Callable[[str], str] | None:
    """If this line is the header of a table of moves, a function that puts one of its rows into
    words, such as "disk 1 from A to C". It leaves any other line as it is."""
    if len(header) > 200 or not _TOWARDS.search(header):
        return None
    for delimiter in "|", "\t", ";", ",", "  ", " ":
        cells = _cells(header, delimiter)
        roles = list(map(_column_role, cells))
        columns = {role: at for at, role in enumerate(roles)}
        is_sentence = delimiter == " " and "other" in columns
        if roles.count("to") == 1 and columns.keys() & {"from", "disk"} and not is_sentence:
            break
    else:
        return None
    width = len(cells)
    # With no disk column, one with an unknown heading is kept, in case it behaves like the disk.
    roles = ("disk" if "disk" in columns else "other", "from", "to")
    wanted = [(role.replace("other", ""), columns[role]) for role in roles if role in columns]

    def rewrite(row: str) -> str:
        cells = _cells(row, delimiter) if len(row) < LONGEST_LINE else []
        # Cells beyond the header's may be further moves, so such a row is left to be read whole.
        cells += [""] * (width - len(cells))
        sizes = (len(re.findall(r"\w+", cells[at])) for role, at in wanted if role)
        if any(cells[width:]) or not all(0 < size <= 4 for size in sizes):
            return row
        return " ".join(f"{role} {cells[at]}" for role, at in wanted) + "\n" * row.endswith("\n")

    return rewrite


def _cells(row: str, delimiter: str) -> list[str]:
    if delimiter.startswith(" "):
        return re.split(f"{delimiter}+", row.strip())
    return next(csv.reader([row.rstrip()], delimiter=delimiter, skipinitialspace=True), [])


def _column_role(cell: str) -> str:
    """What a header's cell says that its column holds."""
    words = set(Line(cell).tokens)
    if not words <= known.COLUMN_NAMES:
        return "other"
    roles = {known.ROLE_OF_MARKER.get(word) or known.ROLE_OF_NOUN.get(word) for word in words}
    roles &= {"from", "to"}
    return "disk" if words & known.DISK else str(roles.pop()) if len(roles) == 1 else "step"


def _tables(text: str) -> Iterator[Block]:
    """A table goes on until a line of text that is not one of its rows follows a blank line."""
    lines, start = text.splitlines(keepends=True), 0
    for at, header in enumerate(lines):
        start += len(header)
        if not (rewrite := row_rewriter(header)):
            continue
        rows, length = [], 0
        for row in (lines[index] for index in range(at + 1, len(lines))):
            follows_blank = bool(rows) and not rows[-1].strip()
            if row_rewriter(row) or (follows_blank and row.strip() and rewrite(row) == row):
                break
            rows.append(rewrite(row))
            length += len(row)
        # If the pegs are called Source and Target, a move looks like a header.
        names = set(Line(header).tokens) & (known.SOURCE | known.TARGET)
        beside = Line(" ".join(lines[max(at - 1, 0) : at] + lines[at + 1 : at + 3]))
        if rows != lines[at + 1 : at + 1 + len(rows)] and names.isdisjoint(beside.tokens):
            yield Block(start, start + length, "".join(rows))


def _literals(text: str) -> Iterator[Block]:
    """JSON and Python lists. If one cannot be parsed, those inside it are tried."""
    at = 0
    while found := _LIST.search(text, at):
        at = found.start() + 1
        if items := _items_of(found[0]):
            yield Block(found.start(), at := found.end(), items)


def _items_of(source: str) -> str:
    """The items of a list, each on the line where it starts; or "" if this is no list of moves.
    Python's parser is used for JSON too, since it gives each item's line."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
        nodes = tree.elts if isinstance(tree, ast.List) else []
        items = [ast.unparse(node) for node in nodes]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
    is_picture = len(source) < LONGEST_LINE and not any(line.tokens for line in lines_in(source))
    if is_picture or not any(len(Line(item).tokens) >= 2 for item in items):
        return ""
    pieces, line = [], 1
    for node, item in zip(nodes, items, strict=True):
        pieces += "\n" * (node.lineno - line) or SPLIT, item
        line = node.lineno
    return "".join(pieces) + "\n" * (source.count("\n") + 1 - line)
