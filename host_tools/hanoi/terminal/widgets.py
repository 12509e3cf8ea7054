"""The parts of `hanoi watch` that can be clicked: the towers and the seek bar."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.widget import Widget

from hanoi.board.client import View
from hanoi.board.remote import Remote
from hanoi.drawing import leds
from hanoi.puzzle.moves import PEGS
from hanoi.terminal import disks
from hanoi.verify.pixels.legend import tower_columns

_GAP = 4


class Lights(Widget):
    """The LEDs, and beside them the numbered disks. A click on a tower presses its button."""

    def __init__(self, remote: Remote, on_peg: Callable[[str], None]) -> None:
        super().__init__()
        self.wants_numbers: bool | None = None  # None shows them only if there is room
        self._remote = remote
        self._on_peg = on_peg
        self._spans: list[range] = []  # the columns of each picture

    def pictures(self) -> list[list[Text]]:
        """The lines of the LEDs, and then those of the numbered disks if they are shown."""
        view, (columns, rows) = self._remote.view, self.size
        assert view is not None
        lamps = _labelled_leds(view, columns, rows)
        if self.wants_numbers is False:
            return [lamps]
        least = min(len(lamps[0]), max(view.width, 14)) if self.wants_numbers else len(lamps[0])
        numbers = disks.numbered(view, self._remote.palette, columns - least - _GAP, rows)
        if not numbers:
            return [lamps]
        if len(lamps[0]) > (room := columns - len(numbers[0]) - _GAP):
            lamps = _labelled_leds(view, room, rows)
        return [lamps, numbers]

    def render(self) -> Text:
        pictures = self.pictures()
        widths, height = [len(lines[0]) for lines in pictures], max(map(len, pictures))
        x = (self.size.width + _GAP - sum(width + _GAP for width in widths)) // 2
        rows, self._spans = [Text() for _ in range(height)], []
        for lines, width in zip(pictures, widths, strict=True):
            self._spans.append(range(x, x + width))
            for row, line in zip(rows[height - len(lines) :], lines, strict=True):
                row.pad_right(x - len(row))
                row.append(line)
            x += width + _GAP
        return Text("\n", no_wrap=True, end="").join(rows)

    def on_click(self, click: events.Click) -> None:
        for span in self._spans:
            if click.x in span:
                self._on_peg(PEGS[span.index(click.x) * 3 // len(span)])


def _labelled_leds(view: View, columns: int, rows: int) -> list[Text]:
    image = leds.as_image(view.pixels, view.width, view.height)
    lines = list(leds.as_text(image, columns, rows - 1).split())
    width = len(lines[0])
    if view.width == 3:  # strips are drawn in the second, fourth and sixth of seven columns
        centres = [width * (4 * peg + 3) // 14 for peg in range(3)]
    else:
        towers = tower_columns(view.width)
        centres = [width * (tower.start + tower.stop) // (2 * view.width) for tower in towers]
    return [*lines, disks.peg_labels(view.status, centres, width)]


class SeekBar(Widget):
    def __init__(self, on_seek: Callable[[int, int], None]) -> None:
        super().__init__()
        self.made, self.total = 0, 1
        self._on_seek = on_seek

    def render(self) -> Text:
        last = self.size.width - 1
        knob = (2 * last * self.made + self.total) // (2 * self.total)
        return Text.assemble(("━" * knob + "●", "cyan"), ("─" * (last - knob), "bright_black"))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek_to(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._seek_to(event.x)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _seek_to(self, x: int) -> None:
        last = max(self.size.width - 1, 1)
        self._on_seek(min(max(x, 0), last), last)
