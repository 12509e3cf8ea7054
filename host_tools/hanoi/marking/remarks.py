"""What the text round a list says about it: the number of disks, the target, or a total."""

import re
from collections.abc import Iterator

from hanoi.marking import vocabulary as known
from hanoi.marking.game import Game
from hanoi.marking.listing import Remark

_INTEGER = re.compile(r"(?<!\d)(?:\d{1,3}(?:,\d{3})+|\d{1,20})(?!\d| ?[mμn]?s\b| sec)")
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
        is_larger_puzzle = total > count and total & (total + 1) == 0
        if is_larger_puzzle or (remark.text.isdecimal() and disks < total < count - 1):
            return remark
    return None


def other_target(game: Game) -> Remark | None:
    """A title that sends the tower somewhere else, if no other line names the right target."""
    texts = [(code, e) for code, e in game.listing.texts(but_for=game.moves) if e.is_linked]
    titles = {e.target: code for code, e in texts if e.target and e.source == game.start[0]}
    return (
        None if not titles or game.goal[0] in titles else game.listing.remark(min(titles.values()))
    )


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
