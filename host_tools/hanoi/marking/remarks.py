"""What the text round a list says about it: the puzzle's size, its target, a total, or a move's disk."""

import re
from collections.abc import Iterator
from itertools import islice

from hanoi.marking import vocabulary as known
from hanoi.marking.game import Game
from hanoi.marking.listing import Remark

_INTEGER = re.compile(r"(?<!\d)(?:\d{1,3}(?:,\d{3})+|\d{1,20})(?!\d| ?[mμn]?s\b| sec)")
# A word, a number, or a run of one symbol such as ***.
_CELL = re.compile(r"\w+|([^\s,()\[\]{}])\1*")
_MOST_MOVES = 4096  # that other_disk looks at
_LONGEST_TOTAL_LINE = 12  # tokens; a longer line is prose, whose numbers may mean anything


def other_size(game: Game) -> Remark | None:
    """A line that gives another number of disks, or the total of a larger puzzle."""
    disks, count, stated = len(game.start), len(game.moves), {}
    for code, entry in game.listing.texts(but_for=game.moves):
        if size := known.STATED_DISKS.search(entry.line.text):
            stated[int((size[1] or size[2])[:9])] = code
    stated.pop(disks - 1, None)  # plans say "move the top n - 1 disks"
    if stated and stated.keys().isdisjoint((disks, count)):  # "7 disks moved" is a total
        return game.listing.remark(min(stated.values()))
    for remark, total in wrong_totals(game):
        is_larger_puzzle = total > count and total & (total + 1) == 0  # 2 ** disks - 1
        if is_larger_puzzle or (remark.text.isdecimal() and disks < total < count - 1):
            return remark
    return None


def other_target(game: Game) -> Remark | None:
    """A title that sends the tower somewhere else, if no other line names the right target."""
    texts = [(code, e) for code, e in game.listing.texts(but_for=game.moves) if e.is_linked]
    titles = {e.target: code for code, e in texts if e.target and e.source == game.start[0]}
    is_other = titles and game.goal[0] not in titles
    return game.listing.remark(min(titles.values())) if is_other else None


def other_disk(game: Game, text: str) -> Remark | None:
    """A line that shows the wrong disk, in a list whose moves give no disk's number or name.

    There may be several places where the disks seem to be shown. If one of them agrees with the
    disks that really move, all is well.
    """
    lines = text.split("\n")
    steps = [step for step in islice(game.steps(), _MOST_MOVES) if step.line <= len(lines)]
    doubt = None
    for offset, values in _shown_disks(lines, [step.line - 1 for step in steps]):
        pairs = list(zip((step.disk for step in steps), values, strict=True))
        disks, names = sorted({disk for disk, _ in pairs}), list(dict.fromkeys(values))
        if all(map(str.isdecimal, names)) or len(set("".join(names))) == 1:
            # Numbers and drawings must go by size, upward or downward.
            is_downward = len(names) > 1 and _size(names[0]) > _size(names[-1])
            names.sort(key=_size, reverse=is_downward)
        name_of = dict(zip(disks, names, strict=False))
        misfits = (at for at, (disk, value) in enumerate(pairs) if name_of.get(disk) != value)
        if (at := next(misfits, None)) is None:
            return None
        line = min(max(steps[at].line + offset, 1), len(lines))
        doubt = doubt or Remark(line, lines[line - 1])
    return doubt


def _size(name: str) -> tuple[int, str]:
    return len(name), name


def _shown_disks(lines: list[str], moves_at: list[int]) -> Iterator[tuple[int, list[str]]]:
    """Each place where a list may show its disks: how many lines it is from each move's line, and
    what stands there for each move. `moves_at` has the index of each move's line.

    A value that never changes is decoration, and one that never repeats counts the steps.
    """
    runs = [run for at in dict.fromkeys(moves_at) for run in _CELL.finditer(lines[at]) if run[1]]
    for symbol in sorted({run[1] for run in runs}):
        drawings = [run[0] for run in runs if run[1] == symbol]
        if len(drawings) == len(moves_at) and 1 < len(set(drawings)) < len(drawings):
            yield 0, drawings
    for offset in -1, 1, -2, 2, -3, 3:
        near = [at + offset for at in moves_at]
        if set(near).isdisjoint(moves_at) and 0 <= near[0] <= near[-1] < len(lines):
            named = [known.NAMED_DISK.search(lines[at]) for at in near]
            rows = [[cell[0] for cell in _CELL.finditer(lines[at])] for at in near]
            values = [row[-1] for row in rows if 0 < len(row) <= 2]
            if all(named):
                yield offset, [found[1] for found in named if found]
            elif 1 < len(set(values)) < len(values) == len(rows):
                yield offset, values


def wrong_totals(game: Game) -> Iterator[tuple[Remark, int]]:
    """Lines that give a number of moves other than the list's."""
    lines = {code: e.line for code, e in game.listing.texts(but_for=game.moves) if not e.target}
    numbers = sum(line.text.isdecimal() for line in lines.values())
    for code, line in lines.items():
        # A number on its own is a total or the size, unless there are many, as in a picture.
        is_lone = line.text.isdecimal() and numbers <= 2 and line.text != str(len(game.start))
        is_total = not (known.MOVES | {"total", "count"}).isdisjoint(line.tokens)
        if (is_lone or is_total) and len(line.tokens) <= _LONGEST_TOTAL_LINE:
            figures = known.STATED_DISKS.sub("", line.text).rpartition("=")[2]
            totals = [int(total.replace(",", "")) for total in _INTEGER.findall(figures)]
            if len(totals) == 1 and totals[0] != len(game.moves):
                yield game.listing.remark(code), totals[0]
