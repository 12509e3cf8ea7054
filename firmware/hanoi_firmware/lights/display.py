"""Draws a scene and sends it to the LEDs, when it has changed."""

from micropython import const

from .canvas import Canvas
from .effects import EFFECTS
from .layouts import Layout
from .packer import Packer
from .towers import Towers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from ..hardware import Strips

_REFRESH_MS = const(1000)  # repairs a strip that was glitched, or powered up late


class Display:
    def __init__(self, leds: "Section", strips: "Strips") -> None:
        layout = Layout(leds)
        self.canvas = Canvas(layout.width, layout.height)
        self._towers = Towers(self.canvas)
        self._packer = Packer(leds, layout)
        self._strips = strips
        self._scene = None
        self._unsent_ms = 0

    def invalidate(self) -> None:
        """Have the next update draw everything."""
        self._scene = None

    def update(self, scene: "Scene", elapsed_ms: int) -> None:
        self._unsent_ms += elapsed_ms
        if scene is not self._scene:
            self._scene = scene
            scene.changed = scene.stacks_changed = True
        if (scene.changed or self._unsent_ms >= _REFRESH_MS) and self._strips.ready():
            if scene.changed:
                self._draw(scene)
                self._packer.pack(self.canvas.pixels)
            self._strips.send(self._packer.wires)
            self._unsent_ms = 0

    def _draw(self, scene: "Scene") -> None:
        if scene.stacks_changed:
            self._towers.draw_stacks(scene)
            self.canvas.keep_backdrop()
        else:
            self.canvas.restore_backdrop()
        self._towers.draw_flying_disk(scene)
        if scene.effect:
            EFFECTS[scene.effect](self._towers, scene)
        scene.changed = scene.stacks_changed = False
