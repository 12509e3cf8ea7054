"""Works out how a list writes a move, from a sample of it.

The records are laid out as a table of tokens. Two columns share three names between them and
never agree: they are the pegs. A column of small numbers that goes up and down is the disk.
Numbers that only rise count steps or time. Everything else must be the same in every record.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

from hanoi.errors import InputError
from hanoi.movelist import vocabulary as known
from hanoi.movelist.tokens import LATIN, OTHER_LETTER, TOKEN, Record, UnreadableError
from hanoi.puzzle.moves import MAX_DISKS, PEGS
from hanoi.puzzle.rules import IllegalMoveError, Towers

_ADVICE = "Describe a move with --pattern, like '{step}. {disk} {from} {to}'."
_MOST_TOKENS = 40
_NAME = rf"\d+|{LATIN}+?|{OTHER_LETTER}+?"
_FIELDS = {
    "{from}": f"(?P<source>{_NAME})",
    "{to}": f"(?P<target>{_NAME})",
    "{disk}": r"(?P<disk>\d{1,4})",
    "{step}": r"\d+",
    "{skip}": r"\S+",
}
Row = list[str]


@dataclass(frozen=True)
class Notation:
    """`parts` are a move's tokens: fields such as {from}, and words that never change."""

    parts: list[str]
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, parts: list[str], gaps: list[str]) -> "Notation":
        """Punctuation is free to vary, but an arrow may not turn round."""
        regex = ""
        for index, (part, gap) in enumerate(zip([*parts, ""], gaps, strict=True)):
            backward = any(arrow in gap for arrow in known.BACKWARD_ARROWS)
            regex += "" if gap == "." else r"(?!(?<=\d)\.\d)"  # 0.1 is a time, not a move
            regex += r"[\W_]" if backward else rf"(?:[^\w{known.BACKWARD_ARROWS}]|_)"
            needs_a_gap = index > 0 and gap and part in _FIELDS
            regex += ("+" if needs_a_gap else "*") + _FIELDS.get(part, re.escape(part))
        return cls(parts, re.compile(regex, re.IGNORECASE))

    @classmethod
    def from_pattern(cls, text: str) -> "Notation":
        pieces = re.split(rf"(\{{\w+\}}|{TOKEN.pattern})", text.lower())
        parts = pieces[1::2]
        unknown = any(part.startswith("{") and part not in _FIELDS for part in parts)
        counts = parts.count("{from}"), parts.count("{to}")
        if unknown or counts != (1, 1) or parts.count("{disk}") > 1 or len(parts) > _MOST_TOKENS:
            raise InputError(
                "--pattern needs one {from} and one {to}. It may have one {disk}, and any "
                "{step} numbers or {skip} words."
            )
        return cls.of(parts, pieces[::2])

    def __str__(self) -> str:
        return " ".join(self.parts)


def infer(sample: list[Record], tokens: re.Pattern[str]) -> Notation | None:
    """None if no records look like moves when the text is cut this way."""
    tables: dict[tuple[bool, ...], list[tuple[Record, Row]]] = defaultdict(list)
    body = [record for record in sample if not known.HEADING.search(record.text)] or sample
    for record in body:
        row = tokens.findall(record.text.lower())
        if 2 <= len(row) <= _MOST_TOKENS:
            tables[tuple(token.isdigit() for token in row)].append((record, row))
    # Between equals, a title comes first and the moves after it.
    for table in sorted(tables.values(), key=len)[:-4:-1]:
        if pegs := _peg_columns([row for _, row in table]):
            return _explain(table, *pegs, tokens)
    return None


def _three_names(rows: list[Row], one: int, other: int) -> set[str]:
    names = Counter(row[column] for row in reversed(rows) for column in (one, other))
    return {name for name, _ in names.most_common(3)}


def _peg_columns(rows: list[Row]) -> tuple[int, int] | None:
    """The pair of columns that plays the longest legal game. A few bad rows are borne, since the
    list may be wrong."""
    ranked = []
    for one, other in combinations(range(len(rows[0])), 2):
        if rows[-1][one].isdigit() != rows[-1][other].isdigit():
            continue
        names = _three_names(rows, one, other)
        pairs = [(row[one], row[other]) for row in rows if {row[one], row[other]} & names]
        sound = sum(a != b and {a, b} <= names for a, b in pairs)
        changes = sum(len(set(column)) > 1 for column in zip(*pairs, strict=True))
        # If the columns do not change, their names or their labels must tell.
        labelled = one > 0 and (rows[-1][one - 1], rows[-1][other - 1]) == ("from", "to")
        evident = labelled or known.are_usual_pegs(names)
        if sound >= 0.6 * len(pairs) and (changes == 2 or evident):
            letters = all(len(name) == 1 and name.isalpha() for name in names)
            rank = changes == 2 and len(pairs) > 3, sound, _legal_moves(pairs), changes
            ranked.append((rank, labelled, letters, one, other))
    return max(ranked)[-2:] if ranked else None


def _legal_moves(pairs: list[tuple[str, str]]) -> int:
    peg_of = dict(zip(dict.fromkeys(name for pair in pairs for name in pair), PEGS, strict=False))
    towers = Towers(PEGS[0] * MAX_DISKS)
    for made, (source, target) in enumerate(pairs):
        try:
            towers.move(peg_of[source], peg_of[target])
        except (IllegalMoveError, KeyError):
            return made
    return len(pairs)


def _explain(
    table: list[tuple[Record, Row]], one: int, other: int, tokens: re.Pattern[str]
) -> Notation | None:
    names = _three_names([row for _, row in table], one, other)
    table = [(record, row) for record, row in table if {row[one], row[other]} & names]
    last = table[-1][1]
    spare = [n for n in range(other + 2, len(last)) if last[n - 1] in known.SPARE_WORDS][-1:]
    free = [column for column in range(len(last)) if column not in (one, other, *spare)]
    numeric = [column for column in free if table[0][1][column].isdigit()]

    def wording(row: Row) -> tuple[str, ...]:
        return tuple(row[column] for column in free if column not in numeric)

    usual = Counter(wording(row) for _, row in reversed(table)).most_common(1)[0][0]
    alike = [(record, row) for record, row in table if wording(row) == usual]
    # Several moves on one line leave pegs over among the words, or too many numbers.
    pegs_over = sum(word in names or word in set("bcxyz") for word in usual)
    numbers_over = len(alike) == 1 and (
        len(numeric) > 2 or any(int(alike[0][1][c][-9:]) > 1 for c in numeric[:-1])
    )
    if 2 * len(alike) < len(table) or pegs_over > 1 or numbers_over:
        return None
    record, parts = alike[-1][0], list(alike[-1][1])
    rows = [row for _, row in alike]
    punctuation = Counter(tuple(tokens.split(record.text.lower())) for record, _ in alike)
    gaps = list(punctuation.most_common(1)[0][0])
    backward = _is_backward(
        record, parts, gaps, [(row[one], row[other]) for row in rows], one, other
    )
    disk = _disk_column(record, rows, numeric)
    for column in spare:
        parts[column] = "{skip}"
    for column in numeric:
        parts[column] = "{disk}" if column == disk else "{step}"
    parts[one], parts[other] = ("{to}", "{from}") if backward else ("{from}", "{to}")
    return Notation.of(parts, gaps)


def _is_backward(
    record: Record, row: Row, gaps: list[str], pairs: list[tuple[str, str]], one: int, other: int
) -> bool:
    """Whether the target is written first."""
    before, between = set(row[:one]), set(row[one + 1 : other])
    arrows = set("".join(gaps[one + 1 : other + 1]))
    if "between" in before or "↔" in arrows or {"<", ">"} <= arrows:
        raise UnreadableError(record, "this does not say which way the disk goes. Print that.")
    if between & known.TO_WORDS or before & known.FROM_WORDS or arrows & set(known.FORWARD_ARROWS):
        return False
    if between & known.FROM_WORDS or arrows & set(known.BACKWARD_ARROWS):
        return True
    if len(pairs) >= 3 and _legal_moves(pairs) < _legal_moves([(b, a) for a, b in pairs]) == len(
        pairs
    ):
        raise UnreadableError(record, f"these moves work only if the target is first. {_ADVICE}")
    return False


def _disk_column(record: Record, rows: list[Row], numeric: list[int]) -> int | None:
    def is_remark(column: int) -> bool:
        """A number that never changes, beside others that do, or as in "move 1 disk"."""
        constant = len(rows) >= 3 and len({row[column] for row in rows}) == 1
        before, after = rows[0][max(column - 1, 0)], rows[0][min(column + 1, len(rows[0]) - 1)]
        return (
            constant
            and before not in known.DISK_WORDS
            and (len(numeric) > 1 or after in known.DISK_WORDS)
        )

    numeric = [column for column in numeric if not is_remark(column)]

    def only_rise(columns: list[int]) -> bool:
        values = [[int(row[column][-18:]) for column in columns] for row in rows]
        rises = sum(a < b for a, b in pairwise(values))
        stalls = sum(a == b for a, b in pairwise(values)) if len(columns) > 1 else 0  # a timestamp
        return not columns or rises + stalls >= (len(rows) - 1) * 2 // 3 + (len(rows) == 3)

    for column in reversed(numeric):
        named = column > 0 and rows[0][column - 1] in known.DISK_WORDS
        labels = [int(row[column][-18:]) for row in rows]
        falls = any(a > b for a, b in pairwise(labels)) and not only_rise([column])
        fits = named or falls or len(rows) < 3
        if fits and only_rise([rest for rest in numeric if rest != column]):
            return column
    if not only_rise(numeric):
        raise UnreadableError(record, f"cannot tell what each number means. {_ADVICE}")
    return None
