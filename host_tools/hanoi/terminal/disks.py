"""Draws numbered disks in text, each wider than the last and in the colour of its LEDs."""

from collections.abc import Sequence

from rich.color import Color
from rich.style import Style
from rich.text import Text

from hanoi.board.client import View
from hanoi.drawing.colours import TO_SCREEN
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import PEGS, stacks_of
from hanoi.verify.pixels.legend import Legend, palette_colours

_ROWS_ABOVE_AND_BELOW = 3  # for a lifted disk, the tip of the peg, and the labels


def peg_labels(status: Status, centres: Sequence[int], width: int) -> Text:
    """A line with each peg's letter under its column, and a flag beside the goal's."""
    labels = Text()
    for peg, centre in zip(PEGS, centres, strict=True):
        labels.pad_right(centre - len(labels))
        labels.append(f"{peg}⚑" if peg == status.to else peg, "bold")
    labels.truncate(width, pad=True)
    return labels


def numbered(view: View, palette: str | Sequence[str], columns: int, rows: int) -> list[Text]:
    """The picture as lines of equal length, or no lines if the disks do not fit."""
    status = view.status
    # Each disk is wider than the last by a character on each side, or half if room is short.
    growths = [growth for growth in (2, 1) if 3 * _slot_width(status.disks, growth) <= columns]
    if not growths or status.disks + _ROWS_ABOVE_AND_BELOW > rows:
        return []
    growth, slot_width = growths[0], _slot_width(status.disks, growths[0])
    legend = Legend(status.disks, view.width, view.height, palette_colours(palette), striped=False)

    def slot(disk: int) -> Text:
        return _disk(disk, 1 + growth * disk, bytes(legend.colours[disk - 1]).translate(TO_SCREEN))

    towers = []
    for peg, stack in stacks_of(status.position).items():
        slots = [slot(disk) for disk in stack]
        hand = slots.pop() if peg == status.held else Text()
        slots += [Text("│", "bright_black") for _ in range(status.disks + 1 - len(slots))]
        towers.append([hand, *reversed(slots)])
    lines = []
    for row in zip(*towers, strict=True):
        for text in row:
            text.align("center", slot_width)
        lines.append(Text.assemble(*row))
    centres = [slot_width * peg + slot_width // 2 for peg in range(3)]
    return [*lines, peg_labels(status, centres, 3 * slot_width)]


def _slot_width(disks: int, growth: int) -> int:
    """The columns for one peg's disks. It is odd, so that the peg has a middle column."""
    return (growth * disks + 3) | 1


def _disk(number: int, width: int, rgb: bytes) -> Text:
    """One disk. If its width is even, it ends in half a character on each side, to be centred."""
    colour = Color.from_rgb(*rgb)
    is_pale = 3 * rgb[0] + 6 * rgb[1] + rgb[2] > 1100
    face = Style(color="#000000" if is_pale else "#ffffff", bgcolor=colour, bold=True)
    left, right = ("", "") if width % 2 else "▐▌"
    body = str(number).center((width - 1) | 1)
    return Text.assemble((left, Style(color=colour)), (body, face), (right, Style(color=colour)))
