"""Lights one tower alone, for up to a minute. Meanwhile the buttons only report themselves."""

from micropython import const

from ..core.scene import WIRING_TEST, Scene
from .interlude import Interlude
from .registry import mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director

_TEST_MS = const(60_000)


@mode("test")
class WiringTest(Interlude):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.scene = Scene(bytearray())

    def light_tower(self, peg: int, colour: int) -> None:
        self.scene.start_effect(WIRING_TEST, peg << 24 | colour, _TEST_MS)
        self.begin()

    def end(self) -> None:
        if self.director.current is self:
            self.director.attend(self.behind())

    def advance(self, elapsed_ms: int) -> None:
        self.scene.advance(elapsed_ms)
        if not self.scene.effect:
            self.director.visit(self.behind())
