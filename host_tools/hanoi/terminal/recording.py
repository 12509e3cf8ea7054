"""A board's pictures over time, and the GIF that they make."""

from pathlib import Path

from hanoi.board.client import View
from hanoi.drawing import gif, leds
from hanoi.files import write_whole

FRAME_MS = 40
LONGEST_S = 300


class Recording:
    """Pictures may be added at any rate, and the GIF still plays at the board's speed."""

    def __init__(self, longest_s: float = LONGEST_S) -> None:
        self._most_frames = max(round(longest_s * 1000 / FRAME_MS), 1)
        self._began_s: float | None = None
        self._frame = 0
        self._changes: dict[int, View] = {}  # each new picture, by the frame where it starts
        self._latest = b""

    @property
    def length_s(self) -> float:
        return max(self._frame, 1) * FRAME_MS / 1000

    @property
    def is_full(self) -> bool:
        return self._frame == self._most_frames

    def add(self, view: View, now_s: float) -> None:
        if self._began_s is None:
            self._began_s = now_s
        self._frame = min(round((now_s - self._began_s) * 1000 / FRAME_MS), self._most_frames)
        if view.pixels != self._latest and not self.is_full:
            self._changes[self._frame] = view
            self._latest = view.pixels

    def save(self, path: Path) -> None:
        starts = list(self._changes)
        ends = [*starts[1:], max(self._frame, starts[-1] + 1)]
        frames = (
            (leds.as_image(view.pixels, view.width, view.height), (end - start) * FRAME_MS)
            for (start, view), end in zip(self._changes.items(), ends, strict=True)
        )
        write_whole(path, gif.encode(frames))
