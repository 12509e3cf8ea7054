"""`hanoi record`: adds a board's pictures to a recording while it runs a show or a game."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

from hanoi.board.client import Board
from hanoi.board.wording import how_to_wake
from hanoi.errors import HanoiError, InputError
from hanoi.protocol.status import Status
from hanoi.simulators.link import SimulatedLink
from hanoi.terminal.recording import FRAME_MS, Recording

_CELEBRATION_S = 3.2
# The pause before the first press. It is shorter than the shortest idle time that ends a game.
_FIRST_LOOK_S = 1.8
_PRESS_S = 0.55
_HINT_S = 1.8
_PAUSE, _PAUSE_S = ".", 1
_COMMANDS = {"A": "press A", "B": "press B", "C": "press C", "H": "hint", "U": "undo"}


def natural_length_s(board: Board) -> float:
    """The time until this solution and its celebration end, but at most a minute."""
    status = board.status()
    return min((status.left + 1) * (status.move_ms or 1000) / 1000 + _CELEBRATION_S, 60)


def read_presses(text: str) -> str:
    presses = re.sub(r"[\s,]", "", text).upper()
    if not presses or set(presses) - {*_COMMANDS, _PAUSE}:
        raise InputError(
            "--presses takes A, B and C, H for a hint, U to undo and . to wait, like 'AC AB CB'."
        )
    return presses


def film_show(board: Board, recording: Recording, say: Callable[[str], None]) -> None:
    camera = _Camera(board, recording)
    say("Recording")
    camera.film()


def film_game(
    board: Board,
    recording: Recording,
    disks: int | None,
    presses: str | None,
    say: Callable[[str], None],
) -> None:
    """With neither `disks` nor `presses`, a game that is in progress is joined, not replaced."""
    if disks or presses or not board.status().game_in_progress:
        board.play(disks)
    camera = _Camera(board, recording)
    if presses or isinstance(board.link, SimulatedLink):
        say("Recording")
        camera.film_presses(presses or _best_presses(board))
    else:
        say("Recording until the game ends. Play it with the board's buttons.")
        camera.film_player()


def _best_presses(board: Board) -> Iterator[str]:
    """The buttons that a perfect player would press."""
    while move := board.status().next:
        yield from (move.source, move.target)


class _Camera:
    """Records a board. Each method stops early if the recording is full."""

    def __init__(self, board: Board, recording: Recording) -> None:
        if advice := how_to_wake(board.status()):
            raise HanoiError(advice)
        self._board = board
        self._recording = recording
        board.wait(FRAME_MS / 1000)  # the picture follows a command by one frame
        recording.add(board.view(), board.link.now_s())

    def film(
        self, seconds: float = math.inf, for_as_long_as: Callable[[Status], bool] = lambda _: True
    ) -> None:
        board, clock = self._board, self._board.link.now_s
        end_s = clock() + seconds
        while not self._recording.is_full and (taken_s := clock()) < end_s:
            view = board.view()
            if not for_as_long_as(view.status):
                return
            self._recording.add(view, taken_s)
            board.wait(taken_s + FRAME_MS / 1000 - clock())

    def film_player(self) -> None:
        """Record until the present game has been won or given up."""
        self.film(for_as_long_as=lambda status: status.state in ("playing", "paused", "choosing"))
        self.film(for_as_long_as=lambda status: status.state == "won")

    def film_presses(self, presses: Iterable[str]) -> None:
        """Play the game that is on. Each press is a peg, H for a hint, U for undo or a pause."""
        self.film(_FIRST_LOOK_S)
        for press in presses:
            if self._recording.is_full:
                return
            if press == _PAUSE:
                self.film(_PAUSE_S)
                continue
            self._board.send(_COMMANDS[press])
            self.film(_HINT_S if press == "H" else _PRESS_S)
            self.film(
                for_as_long_as=lambda status: status.servos == "moving"
            )  # Wait for the arm, which a press would stop.
        self.film(_PRESS_S)
        self.film(for_as_long_as=lambda status: status.state == "won")
