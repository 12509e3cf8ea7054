"""Works out how a list writes its moves, from a sample of its lines.

Lines of the same shape are lined up, so that their tokens form columns. The two columns that make
the most legal moves are the pegs, and the shape with the best such pair is the list's wording.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, pairwise

from hanoi.errors import Change
from hanoi.marking import vocabulary as known
from hanoi.marking.line import TIME, Fields, Line, is_name, lines_in
from hanoi.marking.pegs import PegNames
from hanoi.marking.report import Given
from hanoi.marking.text import LONGEST_LINE, PROSE, UnclearError
from hanoi.marking.wording import MOST_TOKENS, Notation, Wording
from hanoi.puzzle.moves import MAX_DISKS
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers

_SAMPLE_LINES = 1500
_MOST_ROWS = 130
_ASIDE_WEIGHT = 0.2  # traces of calls and comments may outnumber the moves, and look like them
Column = tuple[str, ...]
Candidate = tuple[float, Wording, list[Line]]  # a score, a wording, and the lines that have it


def notations(text: str, given: Given) -> Iterator[Notation]:
    """The ways in which a text may write its moves, the most likely first."""
    texts = (line for line in text.splitlines() if not line.startswith(PROSE))
    lines = (line for whole_line in texts for line in lines_in(whole_line) if line.tokens[1:])
    sample = list(islice(lines, _SAMPLE_LINES))
    if given.patterns:
        wordings = [Wording.from_pattern(pattern) for pattern in given.patterns]
        if moves := [move for line in sample for each in wordings if (move := each.match(line))]:
            yield Notation(wordings, _peg_names(moves, sample, given))
        return
    if known.PLANNER.search(text):
        return
    candidates = (candidate for rows in _groups(sample) for candidate in _candidates(rows, given))
    linked = sum(bool(line.linked_names) for line in sample)
    is_stub = (given.known_disks or 0) > 1 and len(sample) < 5  # too short to be right
    for _, wording, rows in sorted(candidates, key=lambda candidate: -candidate[0]):
        # Any essay may say "from X to Y", so a wording with under three lines needs more evidence.
        words = len(rows[0].other_words) + (rows[0].tokens[0] == "from")
        has_company = len(rows) == 2 or linked >= 3 or (is_stub and words < 3)
        is_move = len(rows[0].names) < 5 and (not words or (has_company and wording.is_directed))
        if len(rows) >= 3 or is_move:
            if len(rows) > 3 and any(
                map(_is_shuffled, zip(*(row.tokens for row in rows), strict=True))
            ):
                raise UnclearError("Its steps are out of order. Put one on each line, in order.")
            pegs = _peg_names(list(filter(None, map(wording.match, rows))), rows + sample, given)
            yield Notation([wording], pegs)
            # If the target is B, a list with pegs Source, Spare, Target may mean Spare by that.
            if pegs.order == "role" and given.target:
                yield Notation([wording], replace(pegs, order="place"))


def why_no_moves(text: str) -> UnclearError:
    """The most likely reason why no move was found in a text."""
    if not text.strip():
        return UnclearError("The list is empty.")
    if "<->" in text or "↔" in text:
        return UnclearError("Its arrows point both ways. Write which way each disk goes.")
    if known.PLANNER.search(text):
        return UnclearError(
            "Its moves name the disks underneath, as a planner's do. Name the pegs."
        )
    if known.PROGRAM.search(text):
        remedy = Change("run", "", "Hand in what it prints, or mark it with {}.")
        return UnclearError("This is a program, and not a list of moves.", remedy)
    if len(re.findall(r"^ *(?:\w+ )?[A-C1-3] *[:=|]|\[\]", text, re.MULTILINE)) >= 6:
        return UnclearError("This shows the towers, but no moves. Print each move as well.")
    remedy = Change("pattern", "", "If there are some, put each on one line, or give {}.")
    for number, whole_line in enumerate(text.split("\n")[:_SAMPLE_LINES], 1):
        for line in lines_in(whole_line[:LONGEST_LINE]):
            if any(line.roles[at] in ("from", "to") for at in line.names):
                cause = "this may be a move, but it is incomplete, or too few lines are like it. "
                cause += "The checker found no moves that make a list."
                return UnclearError(cause, remedy, number, line.text)
    return UnclearError("The checker found no moves.", remedy)


def _groups(sample: list[Line]) -> list[list[Line]]:
    """Groups the lines by shape. It does so twice, the second time with a placeholder for every
    unknown word too, since such words may be the names of pegs or disks."""
    close, loose = defaultdict(list), defaultdict(list)
    for line in sample:
        is_other = known.COUNTED_DISKS.search(line.joined) or known.PROGRAM.search(line.text)
        if len(line.tokens) <= MOST_TOKENS and not (
            is_other or line.is_negated or "↔" in line.text
        ):
            layout = line.is_heading, () if line.linked_names else line.marks
            close[line.shape, layout].append(line)
            shape = tuple("*" if token in line.other_words else token for token in line.shape)
            loose[shape, line.is_heading, line.marks].append(line)
    groups = list(close.values())
    groups += [rows for rows in loose.values() if len(rows) >= 3 and rows not in groups]
    return [rows[:_MOST_ROWS] for rows in sorted(groups, key=len, reverse=True)[:40]]


def _candidates(rows: list[Line], given: Given) -> Iterator[Candidate]:
    """The ways to read these lines as moves."""
    first, count = rows[0], len(RULES[given.rules].pegs)
    columns: list[Column] = list(zip(*(row.tokens for row in rows), strict=True))
    role_columns = zip(*(row.roles for row in rows), strict=True)
    roles = [Counter(column).most_common(1)[0][0] for column in role_columns]
    named = {name.lower() for name in given.pegs or ()}
    possible = [at for at, role in enumerate(roles) if role in ("", "from", "to", "on")]
    fixed = {at for at in possible if len(set(columns[at])) == 1 and columns[at][0] not in named}
    possible = [at for at in possible if at in first.names or at not in fixed]
    is_title = known.TITLE & first.other_words or known.PILE.search(first.joined)
    weight = _ASIDE_WEIGHT if is_title or first.is_heading else 1

    def wording(marks: int, source: int | None, target: int) -> Wording:
        disk, disk_share = _disk_column(first, columns, roles, source, target)
        fields = {source: "{from}", target: "{to}", disk: "{disk}"}
        parts = tuple(fields.get(at) or _side_field(column) for at, column in enumerate(columns))
        return Wording(parts, first, bool(marks), disk_share)

    scored = [(0.0, 0, 0, 0)]
    for source, target in combinations(possible, 2):
        if roles[target] == "from" and roles[source] != "from":
            source, target = target, source
        marks = (roles[source] == "from") + (roles[target] in ("to", "on"))
        # If one column always has the same word and the other varies, that word is not a peg.
        # A letter or a digit may be, as in a wrong list whose every move leaves A.
        words = [at for at in (source, target) if at in fixed and len(columns[at][0]) > 1]
        if len(rows) <= 3 or marks == 2 or len(words) != 1:
            scored.append((_score(columns, source, target, marks, count), marks, source, target))
    score, marks, source, target = max(scored)
    if score:
        yield weight * score, wording(marks, source, target), rows
    if score and not marks:  # nothing says that the source comes first
        yield weight * score / 2, wording(marks, target, source), rows
    # The lines may name only the disk and where it goes.
    targets = [at for at in possible if roles[at] in ("to", "on")]
    if len(targets) == 1 and "from" not in roles and len(set(columns[targets[0]])) <= count:
        short = wording(1, None, targets[0])
        if "{disk}" in short.parts and (not score or short.parts[source] == "{disk}"):
            yield weight * (score / 2 or len(rows) * 1.5), short, rows


def _score(columns: list[Column], source: int, target: int, marks: int, count: int) -> float:
    """A higher score means that two columns are more likely the source and the target, in a puzzle
    with `count` pegs. It is 0 if they cannot be. `marks` is how many of the two columns have a
    word like "from" or "to", or an arrow, before them."""
    pairs = list(zip(columns[source], columns[target], strict=True))
    names = [name for name, _ in Counter(sum(pairs, ())).most_common(count + 1)]
    are_numbers = names[0].isdecimal()
    moves = [pair for pair in pairs if pair[0] != pair[1] and set(pair) <= set(names)]
    if len(moves) < 0.6 * len(pairs) or any(n.isdecimal() != are_numbers for n in names[:count]):
        return 0
    # If many columns hold pegs, each line has several moves, and these two are not the list.
    peg_columns = {c for c in columns if set(c) <= set(names) and len(set(c)) > 1}
    if len(peg_columns) > 3 + (are_numbers and (marks > 0 or len(pairs) > 3)):
        return 0
    legal = len(_disks_moved(moves))
    if not marks:
        backwards = len(_disks_moved([pair[::-1] for pair in moves]))
        # Lines with all three pegs and no "from" or "to" are traces of calls, or pictures.
        has_spare = any(_is_spare(column, pairs) for column in columns)
        has_spare &= len(pairs) > (3 if are_numbers else 1)
        is_too_large = are_numbers and len(names[0]) > 1  # 13 or 113 may be a whole move
        if has_spare or is_too_large or max(legal, backwards) < 0.4 * len(pairs):
            return 0
    used = sum(set(pair) <= set(names[:count]) for pair in moves)
    # Numbers fall into patterns by chance more often than letters and words do.
    return legal + used + (marks + (not are_numbers)) * len(pairs) / 2


def _is_spare(column: Column, pairs: list[tuple[str, ...]]) -> bool:
    """Whether a column always holds the peg that the move does not use."""
    names = set(sum(pairs, ()))
    return all(name in names - set(pair) for name, pair in zip(column, pairs, strict=True))


def _disks_moved(moves: Sequence[tuple[str, ...]]) -> list[int]:
    """The disk of each legal move, played from a tall tower. Illegal moves are passed over."""
    peg_of = dict(zip(dict.fromkeys(sum(moves, ())), "ABCD", strict=False))
    towers, disks = Towers("A" * 16, "four-pegs"), []
    for source, target in moves:
        with suppress(IllegalMoveError, KeyError):
            disks.append(towers.move(peg_of[source], peg_of[target]))
    return disks


def _disk_column(
    first: Line, columns: list[Column], roles: list[str], *used: int | None
) -> tuple[int | None, float]:
    """Returns the column that may name the disk, or None, and the value for `Wording.disk_share`.
    `used` are the columns that hold the pegs."""
    pegs = [columns[at] for at in used if at is not None]
    pairs = list(zip(*pegs, strict=True))
    unnamed = []
    for at, column in enumerate(columns):
        varies, beside = len(set(column)) > 1, set(first.tokens[max(at - 1, 0) : at + 2])
        is_number = column[0].isdecimal()
        is_named = at not in used and varies and not is_number and beside & known.DISK
        if roles[at] == "disk" or is_named:
            return at, 0.5
        if at in used or roles[at] in ("count", "via") or _is_spare(column, pairs):
            continue
        if is_number and not varies:  # "Move 1 disk" says how many, and not which
            is_possible = int(column[0][:9]) <= MAX_DISKS and not beside & (known.DISK | {"个"})
        elif is_number:
            is_possible = not _is_counter([int(number[:9]) for number in column])
        else:
            is_possible = varies and not known.PLAIN & {*column}
        if is_possible and (column not in pegs or len(column) < 3):
            unnamed.append(at)
    disks = _disks_moved(pairs) if len(pegs) == 2 else []

    def misfit(at: int) -> int:
        """0 if each value always stands for the same disk, and each disk has one value."""
        together = set(zip(columns[at], disks, strict=False))
        return 2 * len(together) - len(set(disks)) - len({label for label, _ in together})

    return min(reversed(unnamed), key=misfit, default=None), 0.65 if len(unnamed) == 1 else 1


def _is_counter(numbers: list[int]) -> bool:
    """Whether a column counts steps, up or down, or is a rising figure such as a time."""
    steps = [after - before for before, after in pairwise(numbers)]
    has_many_values = len(set(numbers)) > len(numbers).bit_length()  # more than there are disks
    is_steady = max(steps.count(1), steps.count(-1)) > len(steps) / 2 or min(steps) >= 0
    return min(steps) > 0 or (has_many_values and (is_steady or max(numbers) > MAX_DISKS))


def _is_shuffled(column: Column) -> bool:
    """Whether a column numbers the steps, but not in order, as when a list is set in two columns."""
    steps = tuple(map(str, range(1, len(column) + 1)))
    return set(column) == set(steps) and column not in (steps, steps[::-1])


def _side_field(column: Column) -> str:
    if column[0].isdecimal():
        return "{step}"
    return "{time}" if column[0] == TIME else "{word}" if len(set(column)) > 1 else column[0]


def _peg_names(moves: list[Fields], lines: list[Line], given: Given) -> PegNames:
    """The names that the moves use most. If those are too few, other lines supply the rest."""
    count = len(RULES[given.rules].pegs)
    if given.pegs:
        return PegNames(tuple(given.pegs), "place")
    used = Counter(name for move in moves for name in move[1:] if name)
    if count == 3 and len(used) == 4 and min(used.values()) > 1:
        remedy = Change("rules", "four-pegs", "If that puzzle was set, give {}.")
        raise UnclearError("This list uses four pegs, and the puzzle has three.", remedy)
    names = [name for name, _ in used.most_common(count)]
    for name, _ in Counter(n.lower() for line in lines for n in line.linked_names).most_common():
        is_alike = (name.isdecimal(), len(name) > 1) == (names[0].isdecimal(), len(names[0]) > 1)
        if len(names) < count and name not in names and is_alike and is_name(names[0]):
            names.append(name)
    spelling = {word.lower(): word for line in reversed(lines) for word in line.spellings}
    return PegNames.of([spelling[name] for name in names], moves[0].source, count)
