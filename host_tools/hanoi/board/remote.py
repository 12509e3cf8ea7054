"""Keeps a board in view from a thread of its own, through unplugging and replugging."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

from hanoi.board.client import Board, View
from hanoi.errors import HanoiError, RefusedError
from hanoi.protocol.status import Status
from hanoi.verify.onlooker import Onlooker

_LOOK_EVERY_S = 1 / 30
_RETRY_S = 0.5
_STAY_EVERY_S = 1  # the shortest idle_s is 2


class Remote:
    """`view`, `message` and `connected` always hold the latest, for any thread to read."""

    def __init__(
        self, connect: Callable[[], AbstractContextManager[Board]], once: bool = False
    ) -> None:
        self.view: View | None = None
        self.message = ""
        self.connected = False
        self.palette_names: list[str] = []
        self._own_colours: list[str] = []
        self._stayed_s = 0.0
        self.onlooker = Onlooker(once)
        self._connect = connect
        self._commands: deque[str] = deque()
        self._closing = threading.Event()
        self._settled = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> "Remote":
        """Waits for the first picture. Only a board that was once there is waited for."""
        self._thread.start()
        self._settled.wait()
        if self.view is None:
            raise HanoiError(self.message)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def send(self, command: str) -> None:
        if self.connected:
            self._commands.append(command)

    @property
    def palette(self) -> str | list[str]:
        name = self.view.status.palette if self.view else "rainbow"
        return self._own_colours if name == "own" else name

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                self._attend()
                if self.view is None:
                    return
                self._closing.wait(_RETRY_S)
        finally:
            self._settled.set()

    def _attend(self) -> None:
        try:
            with self._connect() as board:
                self.message = ""
                self._learn_palettes(board)
                while not self._closing.is_set():
                    self._obey(board)
                    view = board.view()
                    self.onlooker.look(board.exchange, view.status)
                    self.view = view
                    self._keep_a_paused_game(board, view.status)
                    self.connected = True
                    self._settled.set()
                    board.wait(_LOOK_EVERY_S)
                board.send("journal off")
        except Exception as error:  # or this thread would die, and leave a Right on show
            self.onlooker.lose_sight(str(error))
            self.connected = False
            self.message = str(error)
            self._commands.clear()

    def _learn_palettes(self, board: Board) -> None:
        self.palette_names = board.info["palettes"].split(",")
        if "own" in self.palette_names:
            self._own_colours = board.exchange.config()["leds"]["palette"]

    def _keep_a_paused_game(self, board: Board, status: Status) -> None:
        """Left alone, even a paused game would finish itself."""
        # Either way, since a new link may start its clock again.
        is_due = abs(board.link.now_s() - self._stayed_s) >= _STAY_EVERY_S
        if is_due and (status.mode, status.state) == ("play", "paused"):
            self._stayed_s = board.link.now_s()
            board.send("stay")

    def _obey(self, board: Board) -> None:
        while self._commands:
            command = self._commands.popleft()
            if (
                command.startswith("seek")
                and self._commands
                and self._commands[0].startswith("seek")
            ):
                continue  # a drag outruns the link, and only its end matters
            try:
                hint = board.send(command).get("next")
                self.message = f"Hint: {hint}" if hint else ""
            except RefusedError as refusal:
                self.message = str(refusal)
