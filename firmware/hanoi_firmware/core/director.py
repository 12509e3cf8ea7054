"""Decides which mode is on view, and what a button means just now.

`home` is the mode that the board lives in. Anything else is a visit, and ends by itself.
A clock keeps time behind a visit, so neither a game nor a `seek` can lose its place.
"""

from micropython import const

from ..defaults import CLOCK_DISKS
from .game import MENU_DISKS, OVER, Game
from .moves import NO_MOVE
from .scene import ATTENTION, WIRING_TEST, Scene
from .show import Show
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section
    from ..motion.arm import Arm
    from ..protocol.outbox import Events

SHOW = const(0)
PLAY = const(1)
CLOCK = const(2)
MODE_NAMES = ("show", "play", "clock")

_VISIT_MS = const(300_000)
_VISITOR_DISKS = const(5)
_ATTENTION_MS = const(1000)
_TEST_MS = const(60_000)


class Director:
    def __init__(self, puzzle: "Section", events: "Events", arm: "Arm | None") -> None:
        disks, move_ms = puzzle["disks"], puzzle["move_ms"]
        self.home = self.mode = MODE_NAMES.index(puzzle["mode"])
        self.arm = arm
        self.show = Show(Table(arm), events, move_ms)
        self.show.table.solver.start_tower(disks, 0, 2)
        self.clock = Show(Table(), events, move_ms)
        self.clock.table.solver.start_tower(disks if self.home == CLOCK else CLOCK_DISKS, 0, 2)
        self.clock_since_s = 0
        self._usual_disks = disks if self.home == PLAY or disks <= MENU_DISKS else _VISITOR_DISKS
        game_table = self.show.table if arm else Table()
        self.game = Game(game_table, events, self._usual_disks, puzzle["idle_s"] * 1000)
        self.table = self.show.table
        self._clock_copy = Show(Table(), events, move_ms)
        self._steered = self.show  # what mode SHOW shows
        self._events = events
        self._test = Scene(bytearray())
        self._visit_ms = 0

    def scene(self) -> Scene:
        return self._test if self._test.effect else self.table.scene

    def advance(self, elapsed_ms: int) -> None:
        self.table.scene.advance(elapsed_ms)
        if self._test.effect:
            self._test.advance(elapsed_ms)
        if self.home == CLOCK:
            if self.mode != CLOCK:
                self.clock.table.scene.advance(elapsed_ms)
            self.clock.advance(elapsed_ms)
        if self.mode == PLAY:
            self._advance_game(elapsed_ms)
        elif self.mode == SHOW:
            self._advance_show(elapsed_ms)
        if self.arm and self.arm.needs_person():
            scene = self.table.scene
            if not self.arm.sure and scene.move != NO_MOVE:
                self.table.redraw()  # the LEDs must show the very position that will be confirmed
            if not scene.effect:
                scene.start_effect(ATTENTION, 0, _ATTENTION_MS)

    def go_home(self) -> None:
        self._steered = self.show
        self.show.running = True
        if self.home == PLAY:
            self.start_game()
        else:
            self.switch_to(self.home)

    def switch_to(self, mode: int) -> None:
        self.mode = mode
        self._steered.on_view = mode == SHOW
        self.clock.on_view = mode == CLOCK
        self.table = self.game.table if mode == PLAY else self.last_show().table
        self.table.redraw()

    def start_game(self) -> None:
        if self.game.disks > MENU_DISKS:  # a size that a command chose lasts for one game
            self.game.disks = self._usual_disks
        self.switch_to(PLAY)
        self.game.begin()

    def last_show(self) -> Show:
        """The show or clock that is on view, or that a game has interrupted."""
        return self.clock if self.mode == CLOCK else self._steered

    def visit_show(self) -> Show:
        """The show, for a command to steer. From the clock, that is a copy of the clock."""
        if self.mode == CLOCK:
            self._steered = copy = self._clock_copy
            clock = self.clock.table.solver
            copy.table.solver.start(clock.origin, clock.disks, clock.target)
            copy.table.solver.seek(clock.made())
            copy.move_ms = self.clock.move_ms
            copy.running = True
            copy.jumped()
        if self.mode != SHOW:
            self.switch_to(SHOW)
        self._visit_ms = 0
        return self._steered

    def halt(self) -> None:
        """Start no further motion. With an arm that ends a game, which might finish itself."""
        if self.arm or self.mode != PLAY:
            self.visit_show().running = False
            self.table.redraw()

    def test_wiring(self, peg: int, colour: int) -> None:
        """Light one tower alone; colour 0 is dark. Meanwhile buttons only report themselves."""
        self._test.start_effect(WIRING_TEST, peg << 24 | colour, _TEST_MS)

    def end_wiring_test(self) -> None:
        self._test.effect = 0

    def confirm(self) -> None:
        """A person says that the real disks stand as the solver has them."""
        if self.arm:
            self.arm.confirm()
            if self.table.solver.peek() == NO_MOVE:
                self.table.start_from_here()
            self.show.jumped()
            self.go_home()

    def press(self, peg: int) -> bool:
        """A button went down. True if that used it up, so that no tap or hold follows."""
        self._events.peg(b"press", peg)
        if self.arm:
            self.show.waited_ms = 0  # it must not set off while the button is down
            if self.arm.stop():
                return True
        return self._test.effect != 0

    def tap(self, peg: int) -> None:
        if self._is_players_turn():
            self.game.tap(peg)
        else:
            self._wake()

    def hold(self, peg: int) -> None:
        if self._is_players_turn():
            self.game.hold(peg)
        elif self.arm and not self.arm.sure and peg == 1:
            solver = self.table.solver
            solver.start_tower(solver.disks, 0, 2)
            self.table.redraw()
        else:
            self._wake()

    def chord(self) -> None:
        arm = self.arm
        if arm and arm.calibrated and not (arm.sure or self._test.effect):
            self.confirm()

    def _is_players_turn(self) -> bool:
        return self.mode == PLAY and not (self.arm and self.arm.needs_person())

    def _wake(self) -> None:
        """A gesture that is not a turn starts a game, and lets a stopped arm go on."""
        arm = self.arm
        if arm and not (arm.sure and arm.calibrated):
            return
        if self.mode != PLAY:
            self.start_game()
        if arm:
            arm.resume()

    def _advance_game(self, elapsed_ms: int) -> None:
        game = self.game
        if self.home == PLAY:
            game.stay()
        game.advance(elapsed_ms)
        if game.state == OVER:
            self.go_home()

    def _advance_show(self, elapsed_ms: int) -> None:
        self._steered.advance(elapsed_ms)
        if self.home != SHOW:
            self._visit_ms += elapsed_ms
            if self._visit_ms >= _VISIT_MS:
                self.go_home()
