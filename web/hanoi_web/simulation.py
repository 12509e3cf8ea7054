"""The firmware on a virtual board, with a clock that the page winds frame by frame."""

from hanoi.board.client import Board
from hanoi.transports.virtual import VirtualBoard
from hanoi_web import Json
from hanoi_web.frames import Camera

_FRAME_S = 1 / 60


class Simulation:
    def __init__(self, config_json: str) -> None:
        self.board = Board(VirtualBoard(config_json.encode(), real_time=False))
        self.board.hello()
        self.trail: list[str] = []  # a game's positions so far, which the board does not tell
        self._camera = Camera(self.board)
        self._clock_s = self.board.link.now_s()

    def frame(self, frames: int) -> Json:
        # Commands take the board's time too, so waiting is measured from the last frame.
        now_s = self.board.link.now_s()
        self._clock_s = max(self._clock_s + frames * _FRAME_S, now_s)
        self.board.wait(self._clock_s - now_s)
        return {**self._camera.frame(), "pitchHz": 0}

    def send(self, command: str) -> dict[str, str]:
        fields = self.board.send(command)
        status = self.board.send("status")
        if status["mode"] == "play":
            self.trail[int(status["move"]) :] = [status["position"]]
        return fields
