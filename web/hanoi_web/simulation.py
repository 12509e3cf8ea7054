"""The firmware on a virtual board, whose time passes only when the page asks for frames."""

from hanoi.board.client import Board
from hanoi.simulators.virtual import VirtualBoard
from hanoi_web import Json
from hanoi_web.frames import frame_of

FRAMES_PER_S = 60


class Simulation:
    def __init__(self, config_json: str) -> None:
        self.link = VirtualBoard(config_json.encode(), real_time=False)
        self.board = Board(self.link)
        self.board.hello()
        self._clock_s = self.link.now_s()

    def advance(self, frames: int) -> None:
        # Commands use up the board's time too, so the wait is measured from the last frame.
        now_s = self.link.now_s()
        self._clock_s = max(self._clock_s + frames / FRAMES_PER_S, now_s)
        self.board.wait(self._clock_s - now_s)

    def frame(self, frames: int) -> Json:
        self.advance(frames)
        return frame_of(self.board.view())
