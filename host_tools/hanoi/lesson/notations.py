"""The formats in which `hanoi solve` writes moves.

A solution has millions of lines but few different ones, apart from their numbers. So each line is
formatted once, and long runs of lines are put together by list operations alone.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from hanoi.puzzle import reference
from hanoi.puzzle.moves import Move

# A peg's name is a plain word or number, so it needs no quoting in JSON or CSV.
NOTATIONS = {
    "plain": "{disk}:{source}->{target}",
    "sentences": "Move disk {disk} from {source} to {target}.",
    "pairs": "{source}-{target}",
    "jsonl": '{{"move": {number}, "disk": {disk}, "from": "{source}", "to": "{target}"}}',
    "csv": "{number},{disk},{source},{target}",
}
CSV_HEADER = "move,disk,from,to"

_UNDER_1000 = [str(number) for number in range(1000)]
_LAST_THREE_DIGITS = [number.zfill(3) for number in _UNDER_1000]


class Notation:
    """Turns moves into text, about a thousand lines at a time. In the methods, `first` is the
    number of the first move.
    """

    def __init__(self, name: str, peg_names: dict[str, str], numbered: bool) -> None:
        template = NOTATIONS[name]
        if numbered and "{number}" not in template:
            template = "{number}. " + template
        before, number, after = template.rpartition("{number}")
        self._before_number = before.format() if number else None

        @cache
        def rest_of_line(move: Move) -> str:
            source, target = peg_names[move.source], peg_names[move.target]
            return after.format(disk=move.disk, source=source, target=target) + "\n"

        self._rest_of_line = rest_of_line

    def of_route(self, route: reference.Route, first: int) -> Iterator[str]:
        run_of = cache(lambda leg: list(map(self._rest_of_line, reference.moves_in(leg))))
        return self._text(map(run_of, reference.short_legs(route)), first)

    def of_moves(self, moves: Iterator[Move], first: int) -> Iterator[str]:
        lines = map(self._rest_of_line, moves)
        return self._text(iter(lambda: list(islice(lines, 1000)), []), first)

    def _text(self, runs: Iterable[list[str]], number: int) -> Iterator[str]:
        if self._before_number is None:
            yield from map("".join, runs)
            return
        for run in runs:
            while run:
                # Up to the next thousand, the numbers differ only in their last three digits.
                thousands, low = divmod(number, 1000)
                count = min(len(run), 1000 - low)
                endings = _LAST_THREE_DIGITS if thousands else _UNDER_1000
                pieces = [f"{self._before_number}{thousands or ''}"] * (3 * count)
                pieces[1::3] = endings[low : low + count]
                pieces[2::3] = run[:count]
                yield "".join(pieces)
                run, number = run[count:], number + count
