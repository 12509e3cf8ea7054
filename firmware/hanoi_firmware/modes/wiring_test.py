"""The wiring test lights one tower for up to a minute. Meanwhile a press is reported over the
serial port, and does nothing else.

A board that is off or asleep stays so during the test, and goes dark again afterwards.
"""

from micropython import const

from ..core.holds import PAUSED
from ..core.scene import WIRING_TEST, Scene
from .interruption import Interruption
from .sleep import Sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director

_TEST_MS = const(60_000)


class WiringTest(Interruption):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.scene = Scene(bytearray())
        self._sleep = director.find(Sleep)

    def light_tower(self, peg: int, colour: int) -> None:
        sleep = self._sleep
        self.scene.start_effect(WIRING_TEST, peg << 24 | colour, _TEST_MS)
        sleep.lit_by = self if sleep.is_resting() else sleep
        self.begin()

    def end(self) -> None:
        if self.director.current is self:
            self.director.activate(self)
            self._give_way()

    def enter(self) -> None:  # never in the loop
        # The clock goes on counting, but its moves must not drive a servo or the buzzer.
        self.table.on_view = False

    def advance(self, elapsed_ms: int) -> None:
        self.scene.advance(elapsed_ms)
        if not self.scene.effect:
            self._give_way()

    def holds(self) -> int:
        """The test counts as a pause, so that servos stay still after a restart. Someone who
        unplugs the board during a wiring test is probably about to work on it."""
        return self._sleep.holds() if self._sleep.is_resting() else super().holds() | PAUSED

    def halt(self) -> None:
        if self._sleep.is_resting():
            self._give_way()
            self._sleep.halt()
        else:
            super().halt()

    def _give_way(self) -> None:
        if self._sleep.is_resting():
            self._sleep.begin()
        else:
            self.director.switch_to(self.underlying())
