"""What a live view needs of whatever keeps it supplied."""

from typing import Protocol

from hanoi.board.client import View
from hanoi.verify.onlooker import Onlooker


class Source(Protocol):
    view: View | None
    message: str
    connected: bool
    onlooker: Onlooker
    palette_names: list[str]

    @property
    def palette(self) -> str | list[str]:
        """The one in use: a name, or the config's own colours."""
        ...

    def send(self, command: str) -> None: ...
