"""`hanoi play`: a game in which a class must find the fewest moves for itself.

So it never shows the minimum, a hint or the solution, and it has no time limit.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from hanoi.board.client import Board
from hanoi.board.remote import Remote
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import CLASSIC, counted
from hanoi.puzzle.rules import RULES
from hanoi.terminal.widgets import Lights
from hanoi_firmware.defaults import MENU_DISKS

_STAY_EVERY_S = 1
_KEYS = "a b c lift and drop   u undo   r start again   ↓ fewer disks   ↑ more   q quit"


@contextmanager
def open_game(
    connection: AbstractContextManager[Board], disks: int, rules: str = CLASSIC
) -> Iterator[Board]:
    with connection as board:
        board.send(f"rules {rules}")
        board.send("mode play")  # otherwise the show would give the solution away after a win
        board.send(f"play {disks}")
        yield board


class PlayApp(App[None]):
    CSS = """
    Screen { background: black; overflow: hidden hidden; }
    Lights { height: 1fr; content-align: left middle; }
    Static { height: auto; min-height: 1; text-align: center; }
    #facts { text-style: bold; }
    #message { color: yellow; }
    """
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,A,1", "press('A')"),
        Binding("b,B,2", "press('B')"),
        Binding("c,C,3", "press('C')"),
        Binding("u", "undo"),
        Binding("r", "start(0)"),
        Binding("down", "start(-1)"),
        Binding("up", "start(1)"),
        Binding("q,ctrl+c", "quit"),
    ]

    def __init__(self, remote: Remote, disks: int) -> None:
        super().__init__()
        self.fewest: dict[int, int] = {}  # the best game so far, by its number of disks
        self._remote = remote
        self._disks = disks
        self._was_solved = False
        self._lights = Lights(remote, self.action_press)
        self._lights.wants_numbers = True
        self._facts = Static(id="facts", markup=False)
        self._scores = Static(id="scores", markup=False)
        self._message = Static(id="message", markup=False)

    @property
    def _status(self) -> Status:
        assert self._remote.view is not None
        return self._remote.view.status

    def compose(self) -> ComposeResult:
        yield from (self._lights, self._facts, self._message, self._scores, Static(_KEYS))

    def on_mount(self) -> None:
        self._show()
        self.set_interval(1 / 30, self._show)
        self.set_interval(_STAY_EVERY_S, lambda: self._remote.send("stay"))

    def _show(self) -> None:
        status = self._status
        made = counted(status.move, "move")
        if status.left:
            facts = f"Move the tower from A to {status.to}. {made} so far."
            if status.rules != CLASSIC:
                facts += f"\nA disk may go {RULES[status.rules].summary}."
            self._facts.update(facts)
        else:
            self.fewest[status.disks] = min(status.move, self.fewest.get(status.disks, status.move))
            self._facts.update(f"Solved in {made}. Can it be done in fewer?")
        if self._was_solved and status.left and status.disks != self._disks:
            # After a win the board starts a game with its default number of disks, so the player's
            # number is set again.
            self.action_start(0)
        self._was_solved = not status.left
        self._message.update(self._remote.message)
        self._scores.update(scores(self.fewest))
        self._lights.refresh()

    def action_press(self, peg: str) -> None:
        self._remote.use("tap", peg)

    def action_undo(self) -> None:
        self._remote.use("undo")

    def action_start(self, more_disks: int) -> None:
        self._disks = min(max(self._disks + more_disks, 1), MENU_DISKS)
        self._remote.message = ""
        self._remote.send(f"play {self._disks}")


def scores(fewest: dict[int, int]) -> str:
    games = ", ".join(f"{counted(disks, 'disk')} in {fewest[disks]}" for disks in sorted(fewest))
    return f"Your fewest moves: {games}." if games else ""
