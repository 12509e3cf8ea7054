"""What a matrix says, and when: the words of each effect, and a game's counter."""

from micropython import const

from ..core import scene as scenes
from ..core.counts import COUNT_BYTES, store_small
from ..core.fractions import WHOLE
from ..defaults import RULE_NAMES
from .brush import SIGN, fade
from .caption import DIGITS, Caption
from .font import LETTER_ROWS, letters_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from .towers import Towers

_GOLD = const(0xC07008)
_COUNTER = const(0x303030)

# For each effect: its prompt, the prompt's colour, and how long the picture has to itself before
# the words and after them.
_SCRIPTS = {
    scenes.INVITATION: ("invite", _GOLD, 0, 0),
    scenes.YOUR_TURN: ("turn", SIGN, 0, 3000),
    scenes.WRONG_PEG: ("wrong_peg", SIGN, 0, 3000),
    scenes.WIN: ("win", _GOLD, 2000, 500),
    scenes.PERFECT_WIN: ("perfect", 0xC0C0C0, 2000, 500),
    scenes.RULES: ("", SIGN, 0, 1000),  # the prompt is named after the rules
    scenes.MENU: ("#", SIGN, 0, 0),
    scenes.CLIMB: ("disks", SIGN, 0, 2000),
    scenes.MOVE_NUMBER: ("move", SIGN, 0, 0),
    scenes.YEARS_LEFT: ("years", _GOLD, 0, 0),
}


class Messages:
    def __init__(self, towers: "Towers", prompts: "Section") -> None:
        self._towers = towers
        letters = letters_in(DIGITS + "/" + "".join(prompts.values()).upper())
        self._caption = caption = Caption(towers.canvas, letters, 3)
        self._counter = Caption(towers.canvas, letters, 1)
        self._lines = {name: caption.prepare(text) for name, text in prompts.items()}
        for text in "#", "#/#":
            self._lines[text] = caption.prepare(text)
        self._y = towers.canvas.height - LETTER_ROWS
        self._small = bytearray(COUNT_BYTES)
        self._cue = -1
        self._start_ms = self._length_ms = self._age_ms = self._rgb = self._margin = 0
        self._room_left = self._room_right = 0  # the columns that the counter has
        self._strength = 0  # of the words in this frame
        self.delay_ms = 0  # how long the effect's picture waits for them

    def follow(self, scene: "Scene") -> None:
        """Once a frame, before anything is drawn."""
        if scene.cues != self._cue:
            self._cue = scene.cues
            self._compose(scene)
        self._age_ms = age_ms = scene.effect_age_ms - self._start_ms
        self._strength = fade(age_ms, self._length_ms) if scene.effect else 0
        if scene.effect == scenes.MENU:
            # The number is there at once, and stays if it hides nothing.
            stays = self._towers.stack_rows[1] <= self._y
            self._strength = WHOLE if stays else fade(age_ms + 500, self._length_ms + 500)

    def veil(self) -> None:
        """Darken what lies behind the words. That is done before they begin to show."""
        if self._strength:
            towers, margin = self._towers, self._margin
            right = towers.canvas.width * WHOLE - margin
            bottom = (self._y if margin else self._y - 1) * WHOLE
            opacity = min(2 * self._strength, WHOLE)
            towers.canvas.paint(margin, bottom, right, towers.top, 0, opacity)

    def draw(self) -> None:
        if self._strength > WHOLE // 2:
            self._caption.draw(self._age_ms, self._y, self._rgb, 2 * self._strength - WHOLE)

    def place_counter(self, scene: "Scene") -> None:
        """Find room over low stacks for the moves and the minimum, or else for the moves."""
        self._room_left = self._room_right = 0
        if scene.moves != scenes.NO_COUNTER and self._towers.span > 2:
            store_small(self._small, scene.moves)
            if not self._fit_counter("#/#", scene):
                self._fit_counter("#", scene)

    def draw_counter(self) -> None:
        left, right = self._room_left, self._room_right
        if right:
            towers, counter = self._towers, self._counter
            towers.canvas.paint(left * WHOLE, self._y * WHOLE, right * WHOLE, towers.top, 0, WHOLE)
            counter.draw_page(0, (left + right - counter.widest_page()) // 2, self._y, _COUNTER)

    def _fit_counter(self, form: str, scene: "Scene") -> bool:
        towers, counter = self._towers, self._counter
        counter.clear()
        counter.add(self._lines[form], self._small, scene.count)
        left = 0
        for peg in range(3):
            tower_end = towers.lefts[peg] // WHOLE + towers.span
            pole_x = towers.peg_xs[peg] // WHOLE
            right = pole_x - 1 if peg == scene.goal else tower_end
            is_low = towers.stack_rows[peg] <= self._y
            if is_low and right - left >= counter.widest_page():
                self._room_left, self._room_right = left, right
                return True
            if not is_low or peg == scene.goal:
                left = tower_end
        return False

    def _compose(self, scene: "Scene") -> None:
        caption, effect = self._caption, scene.effect
        self._length_ms = self.delay_ms = 0
        if effect not in _SCRIPTS:
            return
        name, self._rgb, self._start_ms, after_ms = _SCRIPTS[effect]
        if effect == scenes.RULES:
            name = RULE_NAMES[scene.effect_value >> 16]
        won = effect == scenes.WIN or effect == scenes.PERFECT_WIN
        caption.clear()
        in_menu = effect == scenes.MENU
        of_disks = in_menu or effect == scenes.CLIMB
        store_small(self._small, scene.disks if of_disks else scene.moves)
        caption.add(self._lines[name], self._small if won or of_disks else scene.count, scene.count)
        if won:
            caption.add(self._lines["#/#"], self._small, scene.count)
        if scene.best and (won or effect == scenes.YOUR_TURN):
            store_small(self._small, scene.best)
            caption.add(self._lines["best"], self._small, self._small)
        self._length_ms = caption.length_ms()
        # The menu's number leaves the signs on either side of it in view.
        spare = self._towers.canvas.width - max(caption.widest_page(), self._towers.span)
        self._margin = spare // 2 * WHOLE if in_menu else 0
        if after_ms and not self._start_ms:
            self.delay_ms = self._length_ms
        elif effect == scenes.INVITATION and self._length_ms:
            self._length_ms = max(self._length_ms, scene.effect_ms)
        scene.prolong(self._start_ms + self._length_ms + after_ms)
