"""The Mode class, and the Director, which decides which mode is on view (shown on the LEDs).

The *home* mode is what the board does when it is left alone, such as the show. Any other mode, such
as a game or the menu, is *temporary*, and is on view in its place for a while. One timer counts how
long nobody has done anything. When that reaches the `idle_timeout_ms` of the mode on view, the
mode's `time_out` is called, which normally ends a temporary mode. So the board always returns home.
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
    section = b""  # the letter of its section in the saved record; empty if it saves nothing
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
        """The reasons why this mode is not making moves by itself, as flags from core/holds.py."""
        return 0

    def save(self) -> bytes:
        return b""

    def restore(self, data: bytes) -> None:
        """Called once, at the start. `data` is empty if nothing was saved."""

    def enter(self) -> None:
        """Called just after this mode has become the one that the LEDs show."""

    def on_leave(self) -> None:
        """Called just before another mode replaces this one on the LEDs."""

    def on_made_home(self) -> None:
        """The mode has just become the home mode."""

    def on_return_home(self) -> None:
        """Called on the home mode just before the board returns to it."""

    def on_rules_changed(self) -> None:  # never in the loop
        """Called on every mode, shown or not, when the `rules` command has chosen other rules."""

    def time_out(self) -> None:
        """Called when nobody has done anything for `idle_timeout_ms` while this mode is shown."""
        self.director.go_home()

    def begin(self) -> None:  # never in the loop
        """Start showing this mode temporarily, in place of the mode that is on the LEDs now."""
        self.director.activate(self)

    def underlying(self) -> "Mode":
        """For a temporary screen such as the menu, the mode that it covers. Otherwise, itself."""
        return self

    def command_target(self) -> "Mode":
        """The mode that carries out commands such as `run` and `step` while this mode is shown."""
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
        """The mode with this name. The first call for a name creates the mode, which allocates, so
        that call must not come from the loop."""
        if name not in self._modes:
            self._modes[name] = self._make_mode(name, self)  # never in the loop
        return self._modes[name]

    def names(self) -> list[str]:
        return list(self._modes)

    def find(self, kind: "type[SomeMode]") -> "SomeMode":
        """The mode whose class is exactly `kind`. It must already have been made."""
        return next(mode for mode in self._modes.values() if type(mode) is kind)

    def table(self) -> Table:
        """A table (a set of disks on pegs) for a mode to use. Each mode gets a new one, except on a
        board with an arm. That has only one set of real disks, so its modes share one table."""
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
        # A mode may have reset `quiet_ms` by calling `activate` above. Undo that, because only a
        # person's action may put off falling asleep.
        self.quiet_ms = quiet_ms

    def press(self, peg: int) -> bool:
        """Handle a button going down. Returns True if the press was used to stop the servos. It
        must then not also count as a tap or a hold."""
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
        """Show this mode on the LEDs, and restart the idle and sleep timers."""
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
        """The reasons why the board is not making moves by itself, as flags from core/holds.py."""
        at_home = self.home.holds()
        return self.current.holds() | at_home & PAUSED | (HOME_IS_GAME if at_home & IN_GAME else 0)

    def servos_are_paused(self) -> bool:
        """Whether the board has servos and the current mode is paused. No mode times out while this
        is true, because returning to the home mode would start the servos."""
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
        """If the servos need a person's help, switch to the attention mode, which waits for that
        help. Nothing happens while another mode, such as sleep, is already covering the main
        one."""
        if self.mover.needs_person() and self.current.underlying() is self.current:
            self.mode("attention").begin()
