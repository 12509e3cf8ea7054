"""Draws a scene and sends it to the LEDs, whenever it has changed.

The *level* sets the overall brightness: it is the byte sent for full red, green or blue. It is
chosen once for each size of puzzle, so that the disks never flicker. The disks get up to two thirds
of the allowed current. The pegs are lit if there is enough left, and an effect is dimmed until it
fits the rest.
"""

from micropython import const

from ..core.fractions import WHOLE
from .canvas import Canvas
from .colours import OWN_PALETTE, PALETTES, PEG, light_of, own_colours
from .packer import Packer
from .towers import Towers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..core.scene import Scene
    from ..defaults import Section
    from ..hardware import Strips
    from .overlay import Overlay

# The lowest level at which disks are easy to see. If that is what it takes to reach this level, the
# disks may use all of the allowed current, and are drawn thinner.
USABLE_LEVEL = const(16)
# An unchanged picture is sent again this often, for LEDs that missed it or got their power late.
_REFRESH_MS = const(1000)


class Display:
    """Change `brightness`, `palette` and `dark` only through their `set_` methods. Those methods do
    not allocate."""

    def __init__(
        self,
        leds: "Section",
        strips: "Strips",
        lender: "Display | None" = None,
        wires: memoryview | None = None,
    ) -> None:
        """If `lender` is given, share that display's canvas and layout, to save memory. If `wires`
        is given, it is a buffer of `frame_bytes` bytes for the LED data, and none is allocated."""
        if lender:
            self.canvas, maps = lender.canvas, lender._packer.maps
        else:
            from .layouts import Layout

            layout = Layout(leds)
            self.canvas, maps = Canvas(layout.width, layout.height), layout.wires
        self.towers = Towers(self.canvas)
        self.overlay: Overlay | None = None  # effects and words, which load after the first frame
        self.brightness: int = leds["brightness"]
        self.palettes: dict[str, Sequence[int]] = dict(PALETTES)
        self.palette: str = leds["palette"]
        if not isinstance(leds["palette"], str):
            self.palettes[OWN_PALETTE] = own_colours(leds["palette"])
            self.palette = OWN_PALETTE
        self.dark = False
        self.level = 0
        self._packer = Packer(leds, maps, wires)
        self.frame_bytes = self._packer.frame_bytes
        self._strips = strips
        # Marks the canvas as last drawn by this display. Using `self` would keep this display from
        # being freed.
        self._token = object()
        self._scene = None
        self._fitted_disks = -1
        self._unsent_ms = 0

    def set_brightness(self, percent: int) -> None:
        """From 1 to 100."""
        self.brightness = percent
        self._refit()

    def set_palette(self, name: str) -> None:
        """One of the keys of `palettes`."""
        self.palette = name
        self._refit()

    def set_dark(self, dark: bool) -> None:
        """While dark, nothing is drawn, and the LEDs are sent black once a second."""
        self.dark = dark
        self.invalidate()

    def dimmed_to_percent(self) -> int:
        """The percentage of the chosen brightness that the LEDs really get, after the current
        limit."""
        return self.level * 100 // self._wanted_level()

    def invalidate(self) -> None:
        """Have the next update draw everything."""
        self._scene = None

    def update(self, scene: "Scene", elapsed_ms: int) -> None:
        self._unsent_ms += elapsed_ms
        if not self._strips.ready():
            return
        if scene is not self._scene or (scene.changed and not self.dark):
            self._draw(scene)
        elif self._unsent_ms < _REFRESH_MS:
            return
        self._strips.send(self._packer.wires)
        self._unsent_ms = 0

    def picture(self, scene: "Scene") -> Canvas:
        """The canvas, with this display's picture on it. It is redrawn if another display has
        borrowed it."""
        if self.canvas.drawn_by is not self._token:
            self._paint(scene)
            self.canvas.drawn_by = None  # the next frame must not rely on this backdrop
        return self.canvas

    def _paint(self, scene: "Scene") -> None:
        canvas, overlay = self.canvas, self.overlay
        has_backdrop = canvas.drawn_by is self._token and scene is self._scene
        canvas.drawn_by = self._token
        if scene.disks != self._fitted_disks:
            self._fit(scene.disks)
        if self.dark:
            canvas.clear()
        else:
            if scene.stacks_changed or not has_backdrop:
                self.towers.draw_stacks(scene)
                if overlay:
                    overlay.draw_on_backdrop(scene)
                canvas.keep_backdrop()
            else:
                canvas.restore_backdrop()
            if overlay:
                overlay.draw(scene)
            else:
                self.towers.draw_flying_disk(scene)

    def _draw(self, scene: "Scene") -> None:
        canvas, packer, overlay = self.canvas, self._packer, self.overlay
        self._paint(scene)
        if packer.pack(canvas.pixels, self.level) > packer.budget:
            if overlay:
                overlay.dim_effect_to_fit(
                    scene, packer.budget * WHOLE // (self.level + 1), packer.memory
                )
                packer.clear()
            packer.pack_within_limit(canvas.pixels, self.level)
        self._scene = scene
        scene.changed = scene.stacks_changed = False

    def _refit(self) -> None:
        self._fit(max(self._fitted_disks, 0))
        self.invalidate()

    def _wanted_level(self) -> int:
        """The level for the chosen brightness. The lowest few are raised a little, or the disks'
        colours would look alike."""
        return max(self.brightness * 255 // 100, self.brightness + 5)

    def _fit(self, disks: int) -> None:
        towers = self.towers
        shapes = towers.shapes
        # Every other disk may be shaded to make stripes, but not at low brightness, where it would
        # be invisible.
        shapes.fit(disks, self.palettes[self.palette], self._wanted_level() >= USABLE_LEVEL)
        # Here "light" is the sum of the pixels' red, green and blue. Multiplied by (level + 1), it
        # is in the same unit of current as `budget`.
        budget = self._packer.budget * WHOLE
        light = max(shapes.light(), 1)
        shapes.thickness = max(min(shapes.thickness, budget // (USABLE_LEVEL + 1) // light), 1)
        light *= shapes.thickness
        affordable = max(budget * 2 // 3 // light - 1, min(budget // light - 1, USABLE_LEVEL), 1)
        self.level = min(self._wanted_level(), affordable)
        peg_light = light_of(PEG) * 3 * towers.peg_width * self.canvas.height
        spare_light = budget // (self.level + 1) - light
        towers.pegs_lit = disks > 0 and 2 * peg_light <= spare_light
        # The goal's peg is twice as bright as the others.
        towers.spare_light = max(spare_light - (peg_light * 4 // 3 if towers.pegs_lit else 0), 0)
        self._fitted_disks = disks
