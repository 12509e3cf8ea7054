"""The solution's two famous pictures, at the size of a projector's screen."""

from hanoi.drawing.shapes import Dot, Drawing, Label, Line, Point, Shape, Theme
from hanoi.puzzle import reference
from hanoi.puzzle.graph import edges, place, positions
from hanoi.puzzle.moves import PEGS, counted

_WIDTH, _HEIGHT = 1600, 900


def ruler(start: str, route: reference.Route, theme: Theme) -> Drawing:
    """The disk that moves, against the move's number."""
    disks, moves = len(start), list(reference.moves_of(route))
    left, right, top, bottom = 170, _WIDTH - 60, 150, _HEIGHT - 130
    step_x, step_y = (right - left) / (len(moves) + 1), (bottom - top) / disks
    title = f"Which disk moves when: {counted(disks, 'disk')}, {counted(len(moves), 'move')}"
    shapes: list[Shape] = [
        Label((_WIDTH / 2, 65), title, 48),
        Label((_WIDTH / 2, _HEIGHT - 40), "move number", 34),
    ]
    for disk in range(1, disks + 1):
        y = bottom - disk * step_y
        shapes.append(Line((left, y), (right, y), 1, theme.faint))
        shapes.append(Label((left - 80, y), f"disk {disk}", 34, theme.disk(disk)))
    label_every = 1 << max(len(moves).bit_length() - (5 if len(moves) < 32 else 4), 0)
    for number, move in enumerate(moves, 1):
        x = left + number * step_x
        tip = (x, bottom - move.disk * step_y)
        shapes.append(Line((x, bottom), tip, min(max(step_x * 0.6, 1), 60), theme.disk(move.disk)))
        if number % label_every == 0:
            shapes.append(Label((x, bottom + 34), str(number), 28))
    shapes.append(Line((left, bottom), (right, bottom), 3, theme.ink))
    return Drawing(_WIDTH, _HEIGHT, shapes, theme)


def graph(start: str, route: reference.Route, theme: Theme) -> Drawing:
    """Every position, joined by the legal moves, with the route in the moving disks' colours."""
    disks = len(start)
    spacing = 1020 / (2**disks + 1)
    shapes: list[Shape] = [
        Line(_place(one), _place(other), min(max(spacing / 12, 2), 4), theme.faint)
        for one, other in edges(disks)
    ]
    path = [start]
    for move in reference.moves_of(route):
        path.append(reference.position_after(path[-1], [move]))
        width = min(max(spacing / 5, 7), 16)
        shapes.append(Line(_place(path[-2]), _place(path[-1]), width, theme.disk(move.disk)))
    for position in positions(disks):
        colour = theme.ink if position in path else theme.faint
        if disks <= 3:
            shapes.append(Dot(_place(position), 38, colour))
            shapes.append(
                Label(
                    _place(position), position, 28, theme.paper if position in path else theme.ink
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
    for disk in range(1, disks + 1):
        y = 20 + 50 * disk
        shapes.append(Line((1280, y), (1340, y), 14, theme.disk(disk)))
        shapes.append(Label((1455, y), f"disk {disk} moves", 30))
    return Drawing(_WIDTH, _HEIGHT, shapes, theme)


PLOTS = {"ruler": (ruler, 9), "graph": (graph, 7)}  # each with the most disks that it can show


def _place(position: str) -> Point:
    x, y = place(position)
    return 330 + 940 * x, 45 + 810 * y
