"""The firmware on a virtual board, with a clock that the page winds frame by frame."""

from hanoi.board.client import Board
from hanoi.simulators.virtual import VirtualBoard
from hanoi_web import Json
from hanoi_web.frames import frame_of

_FRAME_S = 1 / 60
# A board soon goes from a win back to its show. Here its clock stops first, and the score stays.
_WIN_FRAMES = 240


class Simulation:
    def __init__(self, config_json: str) -> None:
        self._link = VirtualBoard(config_json.encode(), real_time=False)
        self.board = Board(self._link)
        self.board.hello()
        self.trail: list[str] = []  # a game's positions so far, which the board does not tell
        self._clock_s = self.board.link.now_s()
        self._shown: Json = {}
        self._won_frames = 0

    def frame(self, frames: int) -> Json:
        if self._won_frames >= _WIN_FRAMES and self._shown:
            return {**self._shown, "events": [], "pitchHz": 0}
        # Commands take the board's time too, so waiting is measured from the last frame.
        now_s = self.board.link.now_s()
        self._clock_s = max(self._clock_s + frames * _FRAME_S, now_s)
        self.board.wait(self._clock_s - now_s)
        self._shown = frame_of(self.board)
        won = self._shown["status"]["state"] == "won"
        self._won_frames = self._won_frames + frames if won else 0
        return {**self._shown, "pitchHz": self._link.buzzer.pitch_hz}

    def send(self, command: str) -> dict[str, str]:
        self._shown = {}
        fields = self.board.send(command)
        status = self.board.status()
        if status.mode == "play":
            self.trail[status.move :] = [status.position]
        return fields
