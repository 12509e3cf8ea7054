"""A position drawn in text."""

from collections.abc import Sequence

import click

from hanoi.drawing.colours import colour_of
from hanoi.puzzle.moves import PEGS, stacks_of

_COLUMNS = 72  # towers that would be wider are listed as numbers


def draw(position: str, names: Sequence[str] = PEGS, marked_disk: int = 0) -> str:
    """One tower for each of the three or four `names`. The text has colour codes, which
    click.echo drops when there is no terminal. Arrows point at `marked_disk`."""
    stacks = stacks_of(position, "ABCD"[: len(names)]).values()
    if len(names) * (2 * len(position) + 4) > _COLUMNS:
        rows = zip(names, stacks, strict=True)
        return "\n".join(f"{name} |{''.join(f' {disk}' for disk in stack)}" for name, stack in rows)
    width = max(2 * len(position) + 3, *map(len, names))
    lines = [
        " ".join(
            _slot(stack[level] if level < len(stack) else 0, width, marked_disk) for stack in stacks
        ).rstrip()
        for level in range(max(map(len, stacks)), -1, -1)
    ]
    return "\n".join([*lines, " ".join(name.center(width, "-") for name in names)])


def _slot(disk: int, width: int, marked_disk: int) -> str:
    if not disk:
        return "|".center(width)
    shape = f"[{str(disk).center(2 * disk - 1, '=')}]"
    pointed = f">{shape}<" if disk == marked_disk else shape
    return pointed.center(width).replace(shape, click.style(shape, fg=colour_of(disk), bold=True))
