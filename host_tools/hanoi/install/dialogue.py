"""How installing talks to the person, whether in a terminal or on a web page."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi.errors import InputError, Problem, Remedy, Wording


class Dialogue(NamedTuple):
    say: Callable[[str], None]
    # Asks a question, and returns True for yes.
    confirm: Callable[[str], bool]
    # Saves files, given by name, on the user's computer. Returns the place, for a message that
    # reads "Kept the old config in PLACE".
    keep: Callable[[dict[str, bytes]], str]
    # Puts a problem's remedy in the words of this interface.
    wording: Wording = Wording()

    def advise(self, problem: Problem) -> None:
        """Tell the user about a problem that they must deal with, but that does not stop the
        work.
        """
        self.say(problem.worded(self.wording))

    def require_yes(self, question: str, otherwise: str | Remedy) -> None:
        """Ask a question. Unless the answer is yes, raise InputError with the advice
        `otherwise`.
        """
        if self.confirm(question):
            return
        if isinstance(otherwise, str):
            raise InputError(f"Nothing was changed. {otherwise}")
        raise InputError("Nothing was changed.", otherwise)
