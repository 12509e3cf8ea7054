"""Keeps a board in view from a thread of its own, through unplugging and replugging."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

from hanoi.board.client import Board, View
from hanoi.errors import HanoiError, RefusedError
from hanoi.operations.follow import Follower

_LOOK_EVERY_S = 1 / 30
_RETRY_S = 0.5


class Remote:
    """`view`, `message` and `connected` always hold the latest, for any thread to read."""

    def __init__(self, connect: Callable[[], AbstractContextManager[Board]]) -> None:
        self.view: View | None = None
        self.message = ""
        self.connected = False
        self.follower = Follower()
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

    def verdict(self) -> str:
        return self.follower.verdict()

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
                while not self._closing.is_set():
                    self._obey(board)
                    self.view = board.view()
                    self.follower.see(dict(self.view.status.fields))
                    self.connected = True
                    self._settled.set()
                    board.wait(_LOOK_EVERY_S)
        except HanoiError as error:
            self.connected = False
            self.message = str(error)
            self._commands.clear()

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
