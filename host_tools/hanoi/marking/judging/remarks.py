"""Rule 6: what a list says about itself round its moves, such as its disks, target and total."""

import re

from hanoi.marking import vocabulary as known
from hanoi.marking.judging.game import Game
from hanoi.marking.text import TOKENS, Line

# Not a part of 0.25, nor a time such as 3 ms.
_INTEGER = re.compile(r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+|\d{1,20})(?!\d|\.\d| ?[mμn]?s\b| sec)")
_TARGET = re.compile(r"\bto\s+(?:(?:peg|rod|pole|tower)\s+)?\W?(\w+)", re.IGNORECASE)


def claim_of_other_disks(game: Game) -> Line | None:
    """A line that gives another number of disks, or the total of a larger puzzle."""
    found = ((line, known.STATED_DISKS.search(line.text)) for line in _remarks(game))
    stated = [(line, int((size[1] or size[2])[:9])) for line, size in found if size]
    # "7 disks moved" is a total.
    if stated and not any(number in (len(game.start), game.count) for _, number in stated):
        return stated[0][0]
    for line, total in wrong_totals(game):
        is_larger_puzzle = total > game.count and total & (total + 1) == 0
        may_be_disks = line.text.isdecimal() and len(game.start) < total < game.count - 1
        if is_larger_puzzle or may_be_disks:
            return line
    return None


def claim_of_other_target(game: Game) -> Line | None:
    peg_of = game.listing.notation.pegs.peg_of
    for line in _remarks(game):
        to = _TARGET.search(line.text)
        if to and to[1].lower() in peg_of and (known.MOVING | {"from"}) & set(line.tokens):
            return line if peg_of[to[1].lower()] != game.goal[0] else None
    return None


def wrong_totals(game: Game) -> list[tuple[Line, int]]:
    """Lines that give a number of moves other than the list's."""
    remarks = _remarks(game)
    # A number on its own is a total or the disks, unless there are many, as in a picture.
    lone = [line for line in remarks if line.text.isdecimal() and game.listing.other_lines <= 6]
    lone = [line for line in lone if len(lone) <= 2 and line.text != str(len(game.start))]
    totals = ((line, _only_number(line)) for line in remarks if line in lone or _is_total(line))
    return [(line, total) for line, total in totals if total and total != game.count]


def _remarks(game: Game) -> list[Line]:
    """With the lone lines that this reading takes for headings."""
    listing = game.listing
    headings = [listing.groups[group] for group in game.left_out]
    lines = [Line.of(group.line, group.text, TOKENS) for group in headings if group.count == 1]
    return sorted([*listing.titles, *lines, *listing.summaries])


def _is_total(line: Line) -> bool:
    words = set(filter(str.isalpha, line.tokens))
    is_short_form = words <= {"total", "count", "move", "step"} and not words <= known.STEP
    return is_short_form or bool(words & known.MOVES)


def _only_number(line: Line) -> int | None:
    """Apart from the number of disks, and a formula such as `2^3 - 1 =`."""
    figures = known.STATED_DISKS.sub("", line.text)
    if "^" in figures or "**" in figures:
        figures = figures.rpartition("=")[2]
    numbers = _INTEGER.findall(figures)
    return int(numbers[0].replace(",", "")) if len(numbers) == 1 else None
