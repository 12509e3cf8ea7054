"""What is drawn over the towers. Nothing here flashes more than three times in a second."""

from micropython import const

from ..core import scene as scenes
from ..core.fractions import WHOLE
from ..core.moves import source_of, target_of
from .colours import AMBER, BLUE, GREEN, PALETTES, RED, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

_BANDS = const(6)
_WAVE_MS = const(1500)
_HINT_PULSE_MS = const(600)
_BAR_GROWTH_MS = const(800)


def _pulse(age_ms: int, period_ms: int) -> int:
    """A fraction that rises and falls once each period."""
    return WHOLE - abs(age_ms % period_ms * 2 * WHOLE // period_ms - WHOLE)


def _wash(towers: "Towers", peg: int, rgb: int, opacity: int, fraction: int = WHOLE) -> None:
    """Tint a tower's whole width, from the bottom up to a fraction of its height."""
    x, top = towers.lefts[peg], towers.top * fraction // WHOLE
    towers.canvas.paint(x, 0, x + towers.span * WHOLE, top, rgb, opacity)


def _celebration(towers: "Towers", scene: "Scene") -> None:
    band = towers.top // _BANDS
    y = scene.effect_age_ms % _WAVE_MS * 2 * towers.top // _WAVE_MS
    for index in range(_BANDS):
        rgb = PALETTES["primary"][index]
        towers.canvas.paint(0, y - band, towers.canvas.width * WHOLE, y, rgb, 160)
        y -= band


def _refusal(towers: "Towers", scene: "Scene") -> None:
    _wash(towers, scene.effect_value, RED, WHOLE - scene.effect_age_ms * WHOLE // scene.effect_ms)


def _hint(towers: "Towers", scene: "Scene") -> None:
    glow = _pulse(scene.effect_age_ms, _HINT_PULSE_MS) // 3
    if scene.effect_age_ms // _HINT_PULSE_MS & 1:
        _wash(towers, target_of(scene.effect_value), GREEN, glow)
    else:
        _wash(towers, source_of(scene.effect_value), WHITE, glow)


def _score(towers: "Towers", scene: "Scene") -> None:
    needed = scene.effect_value & 511
    height = needed * min(scene.effect_age_ms, _BAR_GROWTH_MS) // _BAR_GROWTH_MS
    for peg in range(3):
        if peg != scene.effect_value >> 9:
            _wash(towers, peg, GREEN if needed == WHOLE else AMBER, 128, height)
    if needed == WHOLE and scene.effect_age_ms >= 2 * _WAVE_MS:
        _celebration(towers, scene)


def _menu(towers: "Towers", scene: "Scene") -> None:
    _wash(towers, 1, BLUE, 32 + _pulse(scene.effect_age_ms, 1500) // 2)


def _attention(towers: "Towers", scene: "Scene") -> None:
    glow = _pulse(scene.effect_age_ms, scene.effect_ms)
    towers.canvas.paint(0, towers.top - WHOLE, towers.canvas.width * WHOLE, towers.top, AMBER, glow)


def _wiring_test(towers: "Towers", scene: "Scene") -> None:
    peg, rgb = scene.effect_value >> 24, scene.effect_value & WHITE
    _wash(towers, peg, rgb, 32)
    _wash(towers, peg, rgb, WHOLE, WHOLE // 4)


EFFECTS = {
    scenes.CELEBRATION: _celebration,
    scenes.REFUSAL: _refusal,
    scenes.HINT: _hint,
    scenes.SCORE: _score,
    scenes.MENU: _menu,
    scenes.ATTENTION: _attention,
    scenes.WIRING_TEST: _wiring_test,
}
