"""How installing talks to the person, whether in a terminal or on a web page."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi.errors import InputError, Remedy


class Dialogue(NamedTuple):
    say: Callable[[str], None]
    # Asks a question, and returns True for yes.
    confirm: Callable[[str], bool]
    # Stores files by name somewhere off the board, and returns where, to follow the word "in".
    keep: Callable[[dict[str, bytes]], str]

    def insist(self, question: str, otherwise: str | Remedy) -> None:
        """Go on only after a yes. `otherwise` is the next step for someone who says no."""
        if self.confirm(question):
            return
        if isinstance(otherwise, str):
            raise InputError(f"Nothing was changed. {otherwise}")
        raise InputError("Nothing was changed.", otherwise)
