"""A page of questions that follow the lesson. Its answer key is the same page, filled in."""

from collections.abc import Iterator

from hanoi.drawing.shapes import LIGHT, Dot, Drawing, Label, Line, Shape
from hanoi.drawing.svg import Point
from hanoi.puzzle import graph, reference
from hanoi.puzzle.moves import PEGS, YEAR_S, stacks_of
from hanoi.puzzle.tasks import solve
from hanoi.puzzle.wording import in_binary

_WIDTH, _HEIGHT = 1050, 1485  # A4, at five units a millimetre
_MARGIN = 80
_TEXT_SIZE = 21
_ROW_HEIGHT = 40
_ANSWER = (190, 30, 30)  # shapes in this colour are drawn only on the answer key
_RULE = (130, 130, 140)


def sheet(with_answers: bool) -> Drawing:
    shapes = [
        *_heading(with_answers),
        *_fewest_moves(top=240),
        *_before_the_largest(top=390),
        *_binary(top=675),
        *_positions(top=980),
        *_end_of_the_world(top=1360),
    ]
    shown = [shape for shape in shapes if with_answers or shape.colour != _ANSWER]
    return Drawing(_WIDTH, _HEIGHT, shown, LIGHT)


def _heading(with_answers: bool) -> Iterator[Shape]:
    title = "The Tower of Hanoi" + ": answer key" * with_answers
    yield Label((_MARGIN, 95), title, 40, is_centred=False)
    if not with_answers:
        yield Label((640, 100), "Name", _TEXT_SIZE, is_centred=False)
        yield Line((705, 112), (_WIDTH - _MARGIN, 112), 1, _RULE)
    yield from _text(
        155,
        "Move the tower from peg A to peg C. Move one disk at a time, and never put a disk on a",
        "smaller one. The disks are numbered from 1, the smallest.",
    )


def _fewest_moves(top: int) -> Iterator[Shape]:
    yield from _text(top, "1. What is the fewest moves for each tower?")
    sizes = range(1, 7)
    answers = [*(str(2**disks - 1) for disks in sizes), "2^n - 1"]
    yield from _table(top + 25, {"Disks": [*map(str, sizes), "n"], "Moves": answers})


def _before_the_largest(top: int) -> Iterator[Shape]:
    disks = 4
    yield from _text(
        top, f"2. Draw the {disks} disks as they stand just before disk {disks} moves."
    )
    route = reference.between(PEGS[0] * disks, PEGS[2] * disks)
    made = reference.length(route) // 2
    position = reference.position_after(PEGS[0] * disks, reference.split(route, made)[0])
    floor = top + 150
    yield Line((180, floor), (870, floor), 3, LIGHT.ink)
    for x, (peg, stack) in zip((295, 525, 755), stacks_of(position).items(), strict=True):
        yield Line((x, floor), (x, floor - 115), 3, _RULE)
        yield Label((x, floor + 20), peg, _TEXT_SIZE)
        for level, disk in enumerate(stack):
            y, radius = floor - 14 - 24 * level, 10 + 20 * disk
            yield Line((x - radius, y), (x + radius, y), 20, _ANSWER)
    answer = f"{made} before it, 1 for it and {made} after it: {2 * made + 1}."
    yield from _blank(top + 220, "Why does this give your answer for 4 disks?", answer, left=520)


def _binary(top: int) -> Iterator[Shape]:
    moves = list(solve(3, PEGS[0], PEGS[2]))
    numbers = range(1, len(moves) + 1)
    yield from _text(top, "3. Fill in the shortest solution for 3 disks.")
    rows = {
        "Move": list(map(str, numbers)),
        "In binary": [in_binary(number, 3) for number in numbers],
        "Disk": [str(move.disk) for move in moves],
        "From, to": [f"{move.source} to {move.target}" for move in moves],
    }
    yield from _table(top + 25, rows)
    answer = "It is the place of the lowest 1, from the right."
    yield from _blank(top + 230, "How does the binary number tell the disk?", answer, left=500)


def _positions(top: int) -> Iterator[Shape]:
    def centre(position: str) -> Point:
        x, y = graph.place(position)
        return 560 + 390 * x, top - 5 + 335 * y

    yield from _text(
        top,
        "4. Each circle is a position of 2 disks. BA means",
        "that disk 1 is on B and disk 2 is on A. A line joins",
        "two positions that are one move apart.",
        "",
        "Label the empty circles. Then mark the shortest",
        "way from AA to CC.",
    )
    for one, other in graph.edges(2):
        yield Line(centre(one), centre(other), 2, _RULE)
    position = "AA"
    for move in solve(2, PEGS[0], PEGS[2]):
        before, position = position, reference.position_after(position, [move])
        yield Line(centre(before), centre(position), 8, _ANSWER)
    for position in graph.positions(2):
        is_given = position in ("AA", "BB", "CC", "BA")
        yield Dot(centre(position), 29, LIGHT.ink)
        yield Dot(centre(position), 27, LIGHT.paper)
        yield Label(centre(position), position, _TEXT_SIZE, None if is_given else _ANSWER)
    yield from _blank(
        top + 230, "With 3 disks, how many positions?", str(3**3), left=430, right=530
    )


def _end_of_the_world(top: int) -> Iterator[Shape]:
    yield from _text(top, f"5. A year has {YEAR_S:,} seconds. At one move a second,")
    answer = f"(2^64 - 1) / {YEAR_S:,}: about {(2**64 - 1) / YEAR_S / 1e9:.0f} billion years."
    yield from _blank(top + 35, "how long do 64 disks take?", answer, left=360)


def _text(top: int, *lines: str) -> Iterator[Shape]:
    for index, line in enumerate(lines):
        yield Label((_MARGIN, top + 30 * index), line, _TEXT_SIZE, is_centred=False)


def _blank(
    y: int, question: str, answer: str, left: int, right: int = _WIDTH - _MARGIN
) -> Iterator[Shape]:
    yield from _text(y, question)
    yield Line((left, y + 14), (right, y + 14), 1, _RULE)
    yield Label((left + 10, y), answer, _TEXT_SIZE, _ANSWER, is_centred=False)


def _table(top: int, rows: dict[str, list[str]]) -> Iterator[Shape]:
    """A table to fill in. Its first row is printed, and so is the first cell of each other row."""
    columns = 1 + max(map(len, rows.values()))
    width, bottom = (_WIDTH - 2 * _MARGIN) / columns, top + _ROW_HEIGHT * len(rows)
    for y in range(top, bottom + 1, _ROW_HEIGHT):
        yield Line((_MARGIN, y), (_WIDTH - _MARGIN, y), 1, _RULE)
    for column in range(columns + 1):
        yield Line((_MARGIN + width * column, top), (_MARGIN + width * column, bottom), 1, _RULE)
    for row, (title, cells) in enumerate(rows.items()):
        for column, cell in enumerate([title, *cells]):
            centre = _MARGIN + width * (column + 0.5), top + _ROW_HEIGHT * (row + 0.5)
            yield Label(centre, cell, _TEXT_SIZE, _ANSWER if row and column > 1 else None)
