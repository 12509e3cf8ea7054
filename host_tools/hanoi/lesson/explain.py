"""The text of `hanoi explain`: the tree of recursive calls, or how one move is found."""

from collections.abc import Iterator

import click

from hanoi.drawing.colours import colour_of
from hanoi.lesson.methods import Halving, circuit, halvings
from hanoi.puzzle.moves import Move, counted
from hanoi.puzzle.reference import Transfer
from hanoi.puzzle.wording import in_binary, in_words

MOST_TREE_DISKS = 7


def call_tree(disks: int, source: str, target: str) -> str:
    """One line for each call, in the order of the moves. So a call is printed between the two calls
    that it makes."""
    rows = list(_calls(Transfer(disks, source, target), "", ""))
    width = max(len(call) for call, _ in rows)
    lines = [
        f"hanoi({disks}, {source}, {target}) makes {counted(2**disks - 1, 'move')}. Each call clears "
        "the way (above it),\nmoves its largest disk, then puts the smaller ones back (below it).\n"
        f"Disk 1 is the smallest, and {rows[0][1]} means {in_words(rows[0][1])}.\n"
    ]
    for number, (call, move) in enumerate(rows, 1):
        shown = click.style(str(move), fg=colour_of(move.disk), bold=True)
        lines.append(f"{call:<{width}}   move {number:>{len(str(len(rows)))}}  {shown}")
    return "\n".join(lines)


def _calls(call: Transfer, indent: str, branch: str) -> Iterator[tuple[str, Move]]:
    if not call.disks:
        return
    first, second = call.halves()
    above, below = ("│  " if branch == side else " " * len(branch) for side in ("└─ ", "┌─ "))
    yield from _calls(first, indent + above, "┌─ ")
    yield f"{indent}{branch}hanoi({call.disks}, {call.source}, {call.target})", Move(*call[:3])
    yield from _calls(second, indent + below, "└─ ")


def one_move(disks: int, source: str, target: str, number: int) -> str:
    steps = list(halvings(disks, source, target, number))
    found = Move(*steps[-1][:3])
    bits = in_binary(number, disks)
    lines = [
        f"Move {number:,} of {2**disks - 1:,} is {found}. That is {in_words(found)}.",
        f"In binary it is {bits}: one bit for each disk, the largest first.",
        "",
        "Each disk circles one way: A>B>C>A is from A to B, then to C, then back to A.",
        "A row's puzzle moves its disk and all smaller ones. Its own move is the middle.",
        "Any other move is in the half before or after, which is the next row's puzzle.",
        "",
        "bit  disk  circles      the puzzle so far",
    ]
    for index, bit in enumerate(bits):
        disk = disks - index
        pegs = circuit(disk, disks, source, target)
        story = _story(steps[index]) if index < len(steps) else "waits on the third peg"
        row = f" {bit}   {disk:>3}   {'>'.join(pegs + pegs[0])}      {story}"
        lines.append(click.style(row, bold=True) if disk == found.disk else row)
    lines += [
        "",
        f"The lowest 1 is in place {found.disk} from the right, so disk {found.disk} moves.",
    ]
    return "\n".join(lines)


def _story(step: Halving) -> str:
    middle = 2 ** (step.disks - 1)
    puzzle = f"{step.source} to {step.target}, move {step.number:,}"
    if step.number == middle:
        return f"{puzzle}: the middle, so this disk moves"
    if step.number < middle:
        return f"{puzzle}: before the middle, {middle:,}"
    return f"{puzzle}: past the middle, {middle:,}"
