"""A remote control for `watch` and `play`.

A background thread fetches the board's picture, verifies its moves and sends it commands. If the
board is unplugged, the thread keeps trying to connect again.
"""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

from hanoi.board import controls
from hanoi.board.client import Board, View
from hanoi.errors import HanoiError, RefusedError
from hanoi.verify.running import RunningVerdict

_POLL_S = 1 / 30
_RETRY_S = 0.5
_SERIAL_COMMAND = "send"  # marks a queued request as a serial command, and not a control


class Remote:
    """Any thread may read the latest `view`, `message`, `verdict` and `connected`."""

    def __init__(
        self, connect: Callable[[], AbstractContextManager[Board]], once: bool = False
    ) -> None:
        self.view: View | None = None
        self.message = ""
        self.connected = False
        self.palette_names: list[str] = []
        self._own_colours: list[str] = []
        self._paused_game_timer = controls.PausedGameTimer()
        self.verdict = RunningVerdict(once)
        self._connect = connect
        self._requests: deque[tuple[str, tuple[object, ...]]] = deque()
        self._closing = threading.Event()
        self._first_attempt_ended = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> "Remote":
        """Waits for the first picture. If the first connection fails, it is not tried again."""
        self._thread.start()
        self._first_attempt_ended.wait()
        if self.view is None:
            raise HanoiError(self.message)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def use(self, control: str, *arguments: object) -> None:
        """Queue a control of controls.py, by name. The background thread applies it to the status
        that the board has when the control's turn comes.
        """
        if self.connected:
            self._requests.append((control, arguments))

    def send(self, command: str) -> None:
        self.use(_SERIAL_COMMAND, command)

    @property
    def palette(self) -> str | list[str]:
        """The palette in use: its name, or the config's own colours."""
        name = self.view.status.palette if self.view else "rainbow"
        return self._own_colours if name == "own" else name

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                self._follow_until_lost()
                if self.view is None:
                    return
                self._closing.wait(_RETRY_S)
        finally:
            self._first_attempt_ended.set()

    def _follow_until_lost(self) -> None:
        try:
            with self._connect() as board:
                self.message = ""
                self._learn_palettes(board)
                while not self._closing.is_set():
                    self._carry_out_requests(board)
                    view = board.view()
                    self.verdict.update(board.exchange, view.status)
                    self.view = view
                    self._paused_game_timer.restart_if_due(board, view.status)
                    self.connected = True
                    self._first_attempt_ended.set()
                    board.wait(_POLL_S)
                board.send("journal off")
        # An uncaught error would end this thread while the screen still said "Right".
        except Exception as error:
            self.verdict.note_gap(str(error))
            self.connected = False
            self.message = str(error)
            self._requests.clear()

    def _learn_palettes(self, board: Board) -> None:
        self.palette_names = board.info["palettes"].split(",")
        if "own" in self.palette_names:
            self._own_colours = board.exchange.config()["leds"]["palette"]

    def _carry_out_requests(self, board: Board) -> None:
        while self._requests:
            name, arguments = self._requests.popleft()
            if name == "seek" and self._requests and self._requests[0][0] == "seek":
                continue  # dragging the slider queues many seeks, and only the last matters
            try:
                if name == _SERIAL_COMMAND:
                    board.send(str(arguments[0]))
                else:
                    plan = controls.CONTROLS[name](board.status(), *arguments)
                    controls.carry_out(board, plan)
                    self.message = plan.note
            except (RefusedError, controls.UnavailableError) as refusal:
                self.message = str(refusal)
