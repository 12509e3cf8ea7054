"""The Mode class, and the Director, which decides which mode is on view (shown on the LEDs).

The *home* mode is what the board does when it is left alone, such as the show. Any other mode, such
as a game or the menu, is a *visitor*, and is on view in its place for a while. One timer counts how
long nobody has done anything. When that reaches the `idle_timeout_ms` of the mode on view, the
mode's `time_out` is called, and a visitor then gives way. So the board always returns home.
"""

from micropython import const

from . import RefusalError
from .events import PRESSED, Events
from .holds import HOME_IS_GAME, IN_GAME, PAUSED
from .rulebook import Rulebook
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ..defaults import Settings
    from . import Fields
    from .mover import Mover
    from .puzzle import Puzzle

    SomeMode = TypeVar("SomeMode", bound="Mode")

# The kinds of gesture that the buttons make.
PRESS = const(0)  # a button has gone down; a tap or a hold follows
TAP = const(1)
HOLD = const(2)
CHORD = const(3)  # A and C held together

_LONGEST_MS = const(1_000_000_000)
_NO_GAME = "no game is on; type play"


class Mode:
    """One thing that the board can be doing. A subclass overrides the methods that it needs.

    Only __init__, `report`, `save`, `restore` and the methods for serial commands may allocate
    memory. The others run in the loop, where the heap is locked.
    """

    name = ""  # in the reply to `status`
    section = b""  # one letter, if it has a section of the saved record
    needs_jumps = False  # True if it skips to positions, which an arm's real disks cannot do
    idle_timeout_ms = 300_000
    move_ms = 0  # the time between its moves, if it makes them by itself
    table: Table

    def __init__(self, director: "Director") -> None:
        self.director = director
        self.scene = director.mover.scene

    def advance(self, elapsed_ms: int) -> None:
        """Called each frame while the mode is on view, or is one of `director.always_running`."""

    def gesture(self, kind: int, peg: int) -> None:
        pass

    def report(self) -> "Fields":
        return []

    def holds(self) -> int:
        """Why this mode makes no moves by itself, as bits of core/holds.py."""
        return 0

    def save(self) -> bytes:
        return b""

    def restore(self, data: bytes) -> None:
        """Called once, at the start. `data` is empty if nothing was saved."""

    def enter(self) -> None:
        """The mode has just come on view."""

    def on_leave(self) -> None:
        """Another mode is about to come on view."""

    def on_made_home(self) -> None:
        """The mode has just become the home mode."""

    def on_return_home(self) -> None:
        """This is the home mode, and it is about to come back on view."""

    def on_rules_changed(self) -> None:  # never in the loop
        """The owner has chosen other rules. Every mode is told, whether or not it is on view."""

    def time_out(self) -> None:
        self.director.go_home()

    def begin(self) -> None:  # never in the loop
        """Come on view as a visitor, because a button or the director asks for it."""
        self.director.activate(self)

    def underlying(self) -> "Mode":
        """For a temporary screen such as the menu, the mode that it covers. Otherwise, itself."""
        return self

    def command_target(self) -> "Mode":
        """The mode that carries out `run`, `step` and the like while this one is on view."""
        return self

    def halt(self) -> None:
        """Pause the mode that `command_target` gives."""
        self.command_target().pause()

    # These carry out serial commands. A refused command must change nothing, so each one raises any
    # RefusalError before it calls `director.activate`.

    def run(self) -> None:
        raise self._cannot()

    def pause(self) -> None:
        raise self._cannot()

    def step(self) -> None:
        raise self._cannot()

    def back(self) -> None:
        raise self._cannot()

    def seek(self, made: int) -> None:
        raise self._cannot()

    def set_pace(self, move_ms: int) -> None:
        raise self._cannot()

    def show_puzzle(self, puzzle: "Puzzle") -> None:
        raise self._cannot()

    def undo(self) -> None:
        raise RefusalError(_NO_GAME)

    def hint(self) -> int:
        raise RefusalError(_NO_GAME)

    def _cannot(self) -> RefusalError:
        return RefusalError(f"that does nothing in mode {self.name}; type leave")


class Director:
    section = b"D"
    home: Mode
    current: Mode

    def __init__(
        self, settings: "Settings", mover: "Mover", make_mode: "Callable[[str, Director], Mode]"
    ) -> None:
        self.settings = settings
        self.mover = mover
        self.events = Events()
        self.rulebook = Rulebook(settings["puzzle"])
        self.always_running: list[Mode] = []
        self.idle_ms = 0
        self.quiet_ms = 0  # the time since a person last did anything, for falling asleep
        self._make_mode = make_mode
        self._modes: dict[str, Mode] = {}
        self._real_table = None if mover.can_jump else Table(mover, self.events)

    def mode(self, name: str) -> Mode:
        """A mode is made when it is first asked for, which must be before the loop starts."""
        if name not in self._modes:
            self._modes[name] = self._make_mode(name, self)  # never in the loop
        return self._modes[name]

    def names(self) -> list[str]:
        return list(self._modes)

    def find(self, kind: "type[SomeMode]") -> "SomeMode":
        """The mode whose class is exactly `kind`. It must already have been made."""
        return next(mode for mode in self._modes.values() if type(mode) is kind)

    def table(self) -> Table:
        """A new table for a mode. But an arm has only one set of disks, so then modes share one."""
        return self._real_table or Table(self.mover, self.events)

    def advance(self, elapsed_ms: int) -> None:
        mover = self.mover
        quiet_ms = min(self.quiet_ms + elapsed_ms, _LONGEST_MS)
        mover.scene.advance(elapsed_ms)
        self.check_mover()
        for mode in self.always_running:
            if mode is not self.current:
                mode.advance(elapsed_ms)
        self.current.advance(elapsed_ms)
        if not (mover.busy() or self.servos_are_paused()):
            self.idle_ms += elapsed_ms
            if self.idle_ms >= self.current.idle_timeout_ms:
                self.current.time_out()
        mover.advance(elapsed_ms)
        # A mode may have called `activate` by itself, and only a person may restart this timer.
        self.quiet_ms = quiet_ms

    def press(self, peg: int) -> bool:
        """A button went down. True if that stopped the servos, in which case it means no more."""
        self.events.emit(PRESSED, peg)
        if self.mover.button_down():
            return True
        self.gesture(PRESS, peg)
        return False

    def tap(self, peg: int) -> None:
        """A button went down and straight up again."""
        if not self.press(peg):
            self.gesture(TAP, peg)

    def gesture(self, kind: int, peg: int) -> None:
        self.idle_ms = self.quiet_ms = 0
        self.check_mover()
        self.current.gesture(kind, peg)

    def activate(self, mode: Mode) -> None:
        """A person has turned to this mode: put it on view, and restart the timer."""
        self.idle_ms = self.quiet_ms = 0
        self.switch_to(mode)

    def switch_to(self, mode: Mode) -> None:
        if mode is not self.current:
            self.current.on_leave()
            self.current.table.on_view = False
            self.current = mode
            mode.table.put_on_view()
            mode.enter()

    def go_home(self) -> None:
        self.home.on_return_home()
        self.activate(self.home)

    def set_home(self, mode: Mode) -> None:
        self.home = mode
        mode.on_made_home()
        self.activate(mode)

    def holds(self) -> int:
        """Why the board is making no moves by itself, as bits of core/holds.py."""
        at_home = self.home.holds()
        return self.current.holds() | at_home & PAUSED | (HOME_IS_GAME if at_home & IN_GAME else 0)

    def servos_are_paused(self) -> bool:
        """While this is so, no visit times out, because the home mode would start the servos."""
        return self.mover.has_servos and bool(self.current.holds() & PAUSED)

    def report(self) -> "Fields":
        mode = self.current
        fields: Fields = [("mode", mode.name), ("home", self.home.name)]
        return fields + mode.table.report() + mode.report() + self.mover.report()

    def save(self) -> bytes:
        return f"{self.settings['puzzle']['mode']} {self.home.name}".encode()

    def restore(self, data: bytes) -> None:
        """Start in the saved home mode, unless the config's `mode` has been changed since."""
        configured = self.settings["puzzle"]["mode"]
        was_configured, _, home = data.decode().partition(" ")
        keeps_home = was_configured == configured and (
            self.mover.can_jump or not self.mode(home).needs_jumps
        )
        self.home = self.current = mode = self.mode(home if keeps_home else configured)
        mode.on_made_home()
        mode.table.put_on_view()
        mode.enter()

    def check_mover(self) -> None:
        """If the arm needs a person, put the mode on view that waits for one."""
        if self.mover.needs_person() and self.current.underlying() is self.current:
            self.mode("attention").begin()
