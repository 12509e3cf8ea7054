"""The pictures of `hanoi plot`, at the size of a projector's screen."""

from hanoi.drawing.shapes import Dot, Drawing, Label, Line, Shape, Theme
from hanoi.drawing.svg import Point
from hanoi.errors import InputError
from hanoi.puzzle import reference
from hanoi.puzzle.graph import edges, place, positions
from hanoi.puzzle.moves import CLASSIC, PEGS, counted
from hanoi.puzzle.rules import RULES

_WIDTH, _HEIGHT = 1600, 900
_MOST_GRAPH_DISKS = 7
_MOST_RULER_DISKS = 12
_MOST_RULER_MOVES = 800


def ruler(start: str, goal: str, rules: str, theme: Theme) -> Drawing:
    """A bar for each move, as tall as its disk's number. The bars look like a ruler's marks."""
    disks, route = len(start), reference.between(start, goal, rules)
    if disks > _MOST_RULER_DISKS or reference.length(route) > _MOST_RULER_MOVES:
        raise InputError(
            f"A ruler can show up to {_MOST_RULER_DISKS} disks and {_MOST_RULER_MOVES} moves, and "
            f"this takes {reference.length(route):,}. Choose fewer disks."
        )
    moves = list(reference.moves_of(route))
    left, right, top, bottom = 170, _WIDTH - 60, 150, _HEIGHT - 130
    step_x, step_y = (right - left) / (len(moves) + 1), (bottom - top) / disks
    title = f"Which disk moves when: {counted(disks, 'disk')}, {counted(len(moves), 'move')}"
    title += "" if rules == CLASSIC else f", {rules} rules"
    shapes: list[Shape] = [
        Label((_WIDTH / 2, 65), title, 48),
        Label((_WIDTH / 2, _HEIGHT - 40), "move number", 34),
    ]
    for disk in range(1, disks + 1):
        y = bottom - disk * step_y
        shapes.append(Line((left, y), (right, y), 1, theme.faint))
        shapes.append(Label((left - 80, y), f"disk {disk}", 34, theme.disk(disk)))
    # Under the adjacent rules the pattern repeats in threes, and so do the labels.
    label_every, base = 1, 3 if rules == "adjacent" else 2
    while len(moves) >= label_every * (32 if len(moves) < 32 else 16):
        label_every *= base
    for number, move in enumerate(moves, 1):
        x = left + number * step_x
        tip = (x, bottom - move.disk * step_y)
        shapes.append(Line((x, bottom), tip, min(max(step_x * 0.6, 1), 60), theme.disk(move.disk)))
        if number % label_every == 0:
            shapes.append(Label((x, bottom + 34), str(number), 28))
    shapes.append(Line((left, bottom), (right, bottom), 3, theme.ink))
    return Drawing(_WIDTH, _HEIGHT, shapes, theme)


def graph(start: str, goal: str, rules: str, theme: Theme) -> Drawing:
    """Every position, joined by the legal moves, with the route in the moving disks' colours."""
    disks = len(start)
    if disks > _MOST_GRAPH_DISKS:
        raise InputError(f"A graph can show up to {_MOST_GRAPH_DISKS} disks. Choose fewer.")
    spacing = 1020 / (2**disks + 1)
    shapes: list[Shape] = [
        Line(_place(one), _place(other), min(max(spacing / 12, 2), 4), theme.faint)
        for one, other in edges(disks, rules)
    ]
    path = [start]
    for move in reference.moves_of(reference.between(start, goal, rules)):
        path.append(reference.position_after(path[-1], [move]))
        width = min(max(spacing / 5, 7), spacing / 2, 16)
        shapes.append(Line(_place(path[-2]), _place(path[-1]), width, theme.disk(move.disk)))
    visited = set(path)
    for position in positions(disks):
        colour = theme.ink if position in visited else theme.faint
        if disks <= 3:
            shapes.append(Dot(_place(position), 38, colour))
            shapes.append(
                Label(
                    _place(position),
                    position,
                    28,
                    theme.paper if position in visited else theme.ink,
                )
            )
        elif disks <= 5:
            shapes.append(Dot(_place(position), spacing / 6, colour))
    for peg, (dx, dy) in zip(PEGS, ((-125, 0), (125, 0), (125, 0)), strict=True):
        x, y = _place(peg * disks)
        shapes.append(Label((x + dx, y + dy), f"all on {peg}", 36))
    shapes += [
        Label((270, 70), f"{counted(disks, 'disk')}: {3**disks:,} positions", 44),
        Label((270, 130), f"{start} to {path[-1]}", 34),
        Label((270, 180), f"in {counted(len(path) - 1, 'move')}", 34),
        Label((270, 250), "A position gives each disk's peg,", 26),
        Label((270, 286), f"from the smallest: in {start},", 26),
        Label(
            (270, 322),
            f"disk 1 is on {start[0]}" + f" and disk {disks} on {start[-1]}." * (disks > 1),
            26,
        ),
    ]
    if rules != CLASSIC:
        allowed = ", ".join(f"{one} to {other}" for one, other in sorted(RULES[rules].steps))
        shapes += [
            Label((270, 400), f"The {rules} rules allow only", 26),
            Label((270, 436), f"{allowed}.", 26),
        ]
    for disk in range(1, disks + 1):
        y = 20 + 50 * disk
        shapes.append(Line((1280, y), (1340, y), 14, theme.disk(disk)))
        shapes.append(Label((1455, y), f"disk {disk} moves", 30))
    return Drawing(_WIDTH, _HEIGHT, shapes, theme)


PLOTS = {"ruler": ruler, "graph": graph}


def _place(position: str) -> Point:
    x, y = place(position)
    return 330 + 940 * x, 45 + 810 * y
