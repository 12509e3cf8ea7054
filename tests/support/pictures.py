"""Pictures straight from the firmware's Display, with no board around it."""

from types import SimpleNamespace

from hanoi_firmware.core.scene import Scene
from hanoi_firmware.defaults import DEFAULTS
from hanoi_firmware.lights.display import Display

STRIPS = {}
SQUARE_8 = {"layout": "matrix", "width": 8, "height": 8}
SQUARE_16 = {"layout": "matrix", "width": 16, "height": 16, "max_ma": 1500}
PANEL = {"layout": "matrix", "width": 32, "height": 8, "max_ma": 1500}


class Easel:
    """Takes any LED settings, as a board does: nothing validates them."""

    def __init__(self, **leds):
        self.leds = DEFAULTS["leds"] | leds
        self.display = Display(self.leds, SimpleNamespace(ready=lambda: True, send=self._keep))

    def _keep(self, wires):
        self.wires = [bytes(wire) for wire in wires]

    def draw(self, position):
        scene = Scene(bytearray("ABC".index(peg) for peg in position))
        scene.show(len(position))
        self.display.update(scene, 0)
        return self.wires
