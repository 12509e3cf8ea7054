"""What a live view needs of whatever keeps it supplied."""

from typing import Protocol

from hanoi.board.client import View


class Source(Protocol):
    view: View | None
    message: str
    connected: bool

    def send(self, command: str) -> None: ...

    def verdict(self) -> str: ...
