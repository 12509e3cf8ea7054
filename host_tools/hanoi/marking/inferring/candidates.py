"""Rule 1: sorts lines into tables by their shape, and guesses at each table's peg columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from hanoi.marking import vocabulary as known
from hanoi.marking.inferring.columns import Table
from hanoi.marking.inferring.guess import Guess
from hanoi.marking.inferring.plausibility import is_plausible
from hanoi.marking.notation import punctuation
from hanoi.marking.pegs import are_usual
from hanoi.marking.text import Line

_MOST_TABLES = 8
_MOST_ROWS = 63
_MOST_COLUMNS = 12
_MOST_NAMES = 8  # in a column of pegs or disks, slips included


def guesses(lines: list[Line]) -> Iterator[Guess]:
    possible_moves = sum(not known.HEADING.search(line.text) for line in lines)
    for table in _tables(lines):
        for first, last, first_is_disk in _column_choices(table):
            guess = _guess(table, first, last, first_is_disk)
            if guess and is_plausible(guess, possible_moves):
                yield guess


def _shape(line: Line) -> tuple[str, ...]:
    """Where its words, numbers and punctuation are."""
    kinds = ("0" if t.isdecimal() else "." if t[0].isdecimal() else "a" for t in line.tokens)
    return *kinds, *map(punctuation, line.gaps[1:-1])


def _tables(lines: list[Line]) -> Iterator[Table]:
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        places[_shape(line)].append(at)
    for group in sorted(places.values(), key=len, reverse=True)[:_MOST_TABLES]:
        rows = [lines[at] for at in group[:_MOST_ROWS]]
        yield _table(rows, above=lines[max(group[0] - 3, 0) : group[0]])


def _table(rows: list[Line], above: list[Line]) -> Table:
    """With its header, or with a first row that was hidden behind a prompt."""
    width = len(rows[0].tokens)
    if len(rows) > 1 and (header := _header(rows[0], width)) and _is_apart(rows[0], rows[1:]):
        return Table(rows[1:], header)
    for line in reversed(above):
        if (header := _header(line, width)) and _is_apart(line, rows):
            return Table(rows, header)
    if above and len(rows) > 1 and _is_prompt_and_row(above[-1], Table(rows)):
        return Table([above[-1].tail(width), *rows])
    return Table(rows)


def _header(line: Line, width: int) -> list[frozenset[str]]:
    """The words over each column, if this line names the columns."""
    if known.TO.isdisjoint(line.tokens) or any(map(str.isdecimal, line.tokens)):
        return []
    cells = re.split(r"[,;|\t]|\s\s+", line.text.lower())
    if len(cells) == 1 and known.COLUMN_NAMES.issuperset(line.tokens):
        cells = line.tokens
    header = [words for cell in cells if (words := frozenset(re.findall(r"[^\W_]+|#", cell)))]
    return header if len(header) == width else []


def _is_apart(header: Line, rows: list[Line]) -> bool:
    """Whether its words never recur. If they do, "source" is a peg and not a column's name."""
    return all(set(header.tokens).isdisjoint(row.tokens) for row in rows)


def _is_prompt_and_row(line: Line, table: Table) -> bool:
    """A program that reads from a pipe prints its first move on the same line as its prompt."""
    width = len(table.usual)
    if len(line.tokens) <= width or known.SEVERAL_DISKS.search(line.text):
        return False
    row = line.tail(width)
    words = {token for column in table.columns for token in column}
    fits = all(token in words or token[0].isdecimal() for token in row.tokens)
    return fits and _shape(row) == _shape(table.rows[0])


def _column_choices(table: Table) -> Iterator[tuple[int, int, bool]]:
    """Two columns, and whether the first is taken for the disk."""
    columns = [at for at in range(len(table.usual)) if _may_hold_names(table, at)]
    names_sources = any(table.is_labelled(at, known.FROM) for at in columns)
    for first, last in combinations(columns[:_MOST_COLUMNS], 2):
        if table.is_number(first) == table.is_number(last):
            yield first, last, False
        if not names_sources:
            yield first, last, True


def _may_hold_names(table: Table, column: int) -> bool:
    if not table.usual[column].isalnum() or len(set(table.columns[column])) > _MOST_NAMES:
        return False
    if table.is_labelled(column, known.VIA) or table.is_quantity(column):
        return False
    is_labelled = table.is_labelled(column, known.FROM | known.TO)
    is_name = table.usual[column] not in known.PEG
    return table.varies(column) or are_usual([table.usual[column]]) or (is_labelled and is_name)


def _guess(table: Table, first: int, last: int, first_is_disk: bool) -> Guess | None:
    """The pegs are the three commonest names. A row with none of them only has the same shape."""
    pegs = (last,) if first_is_disk else (first, last)
    counts = Counter(row.tokens[at] for row in reversed(table.rows) for at in pegs)
    names = frozenset(name for name, _ in counts.most_common(3))
    rows = [row for row in table.rows if any(row.tokens[at] in names for at in pegs)]
    if 2 * len(rows) < len(table.rows):
        return None
    return Guess(Table(rows, table.header), first, last, names, first_is_disk)
