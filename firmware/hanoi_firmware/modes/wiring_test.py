"""Lights one tower alone, for up to a minute. Meanwhile the buttons only report themselves.

A board that was dark goes dark again afterwards, so a test never sets its servos going.
"""

from micropython import const

from ..core.scene import WIRING_TEST, Scene
from .interruption import Interruption
from .registry import mode
from .sleep import Sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director

_TEST_MS = const(60_000)


@mode("test")
class WiringTest(Interruption):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.scene = Scene(bytearray())
        self._sleep = director.find(Sleep)
        self._was_dark = False

    def light_tower(self, peg: int, colour: int) -> None:
        self.scene.start_effect(WIRING_TEST, peg << 24 | colour, _TEST_MS)
        if self.director.current is not self:
            self._was_dark = self.director.current is self._sleep
        self.begin()

    def end(self) -> None:
        if self.director.current is self:
            self.director.activate(self)
            self._give_way()

    def advance(self, elapsed_ms: int) -> None:
        self.scene.advance(elapsed_ms)
        if not self.scene.effect:
            self._give_way()

    def _give_way(self) -> None:
        if self._was_dark:
            self._sleep.begin()
        else:
            self.director.switch_to(self.underlying())
