"""Pictures straight from the firmware's Display, with no board around it."""

from itertools import permutations
from types import SimpleNamespace

from hanoi_firmware.core.scene import Scene
from hanoi_firmware.defaults import DEFAULTS
from hanoi_firmware.lights.colours import PALETTES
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


def any_leds(chance):
    """Settings that version 0.1 or this one accepts, the very dim and the very small included."""
    across, down = chance.choice([(1, 1), (1, 1), (2, 1), (1, 2), (3, 2), (2, 3)])
    own = [f"#{chance.getrandbits(24) | 0x80 << 8 * (n % 3):06x}" for n in range(64)]
    leds = {
        "layout": chance.choice(["strips", "chain", "matrix", "matrix"]),
        "width": across * chance.randint(3, chance.choice([8, 40]) // across + 1),
        "height": down * chance.randint(2, chance.choice([6, 24]) // down),
        "tiles": [across, down],
        "tiles_serpentine": chance.random() < 0.5,
        "tiles_turned": [n + 1 for n in range(across * down) if chance.random() < 0.3],
        "first_pixel": chance.choice(["top-", "bottom-"]) + chance.choice(["left", "right"]),
        "lines": chance.choice(["rows", "columns"]),
        "serpentine": chance.random() < 0.5,
        "reversed": chance.sample("ABC", chance.randint(0, 3)),
        "skip": [chance.choice([0, 0, 1, 5]) for _ in range(3)],
        "order": "".join(chance.choice([*permutations("RGB"), *permutations("RGBW")])),
        "brightness": chance.choice([1, 2, 30, 100, chance.randint(1, 100)]),
        "palette": chance.choice([*PALETTES, own[: chance.randint(2, 64)], ["#ffffff", "#808080"]]),
    }
    if leds["layout"] != "matrix" and chance.random() < 0.3:
        leds["height"] = chance.randint(25, 300)
    width = leds["width"] if leds["layout"] == "matrix" else 3
    spare_ma = chance.choice([20, 35, 60, 150, 1000, 15_000])
    return leds | {"max_ma": width * leds["height"] + spare_ma}
