"""The text on an LED matrix: the message that goes with each effect, and a game's move counter."""

import micropython
from micropython import const

from ..core import scene as scenes
from ..core.counts import COUNT_BYTES, store_small
from ..core.fractions import WHOLE
from ..defaults import RULE_NAMES
from .brush import SIGN, fade
from .caption import DIGITS, Caption
from .font import LETTER_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from .towers import Towers

_GOLD = const(0xC07008)
_COUNTER = const(0x303030)
_ACCENT_ROWS = const(2)
_COUNTER_FORMS = ("#/#", "#")
# The gaps between pegs that the counter tries, each named by the peg on its left: B to C, then A to
# B.
_GAPS = (1, 0)
_NARROWEST_TOWER = const(7)  # between narrower towers, even one digit is cramped

# For each effect that has a message: the message's key in the config's `words`, its colour, and the
# milliseconds for which the effect is shown without it, first before and then after.
_SCRIPTS = {
    scenes.INVITATION: ("invite", _GOLD, 0, 0),
    scenes.YOUR_TURN: ("turn", SIGN, 0, 3000),
    scenes.WRONG_PEG: ("wrong_peg", SIGN, 0, 3000),
    scenes.WIN: ("win", _GOLD, 2000, 500),
    scenes.PERFECT_WIN: ("perfect", 0xC0C0C0, 2000, 500),
    scenes.RULES: ("", SIGN, 0, 1000),  # the key is the name of the rules
    scenes.MENU: ("#", SIGN, 0, 0),
    scenes.CLIMB: ("disks", SIGN, 0, 2000),
    scenes.MOVE_NUMBER: ("move", SIGN, 0, 0),
    scenes.YEARS_LEFT: ("years", _GOLD, 0, 0),
}


class Messages:
    def __init__(self, towers: "Towers", prompts: "Section") -> None:
        from .font import letters_in

        self._towers = towers
        all_text = DIGITS + "/" + "".join(prompts.values()).upper()
        letters = letters_in(all_text)
        if max(all_text) > "~":
            from .accents import extra_letters_in

            letters.update(extra_letters_in(all_text))
        self._caption = caption = Caption(towers.canvas, letters, 3)
        self._counter = Caption(towers.canvas, letters, 1)
        self._lines = {name: caption.prepare(text) for name, text in prompts.items()}
        for text in "#", "#/#":
            self._lines[text] = caption.prepare(text)
        self._y = towers.canvas.height - LETTER_ROWS  # the bottom row of the counter
        self._words_y = self._y  # the words lie lower if they have accents
        self._small = bytearray(COUNT_BYTES)
        self._cue = -1
        self._start_ms = self._length_ms = self._age_ms = self._rgb = self._margin = 0
        self._room_left = self._room_right = 0  # the columns that the counter has
        self._room_bottom = 0
        self._strength = 0  # how strongly the words show in this frame, out of 256
        self.delay_ms = 0  # how long the effect's animation waits for the words to end

    def follow(self, scene: "Scene") -> None:
        """Work out which words are due, and how strongly they show. Call this once a frame, before
        drawing."""
        if scene.cues != self._cue:
            self._cue = scene.cues
            self._compose(scene)
        self._age_ms = age_ms = scene.effect_age_ms - self._start_ms
        self._strength = fade(age_ms, self._length_ms) if scene.effect else 0
        if scene.effect == scenes.MENU:
            # The menu's number appears with no fade. It fades out again only if it covers part of
            # the tower.
            stays = self._towers.stack_rows[1] <= self._y
            self._strength = WHOLE if stays else fade(age_ms + 500, self._length_ms + 500)

    def darken_background(self) -> None:
        """Darken what lies behind the words. That is done before they begin to show."""
        if self._strength:
            towers, margin = self._towers, self._margin
            right = towers.canvas.width * WHOLE - margin
            bottom = max(self._words_y if margin else self._words_y - 1, 1) * WHOLE
            bottom = min(bottom, self._words_y * WHOLE)
            opacity = min(2 * self._strength, WHOLE)
            towers.canvas.paint(margin, bottom, right, towers.top, 0, opacity)

    def draw(self) -> None:
        if self._strength > WHOLE // 2:
            self._caption.draw(self._age_ms, self._words_y, self._rgb, 2 * self._strength - WHOLE)

    def place_counter(self, scene: "Scene") -> None:
        """Find room for a game's counter: as "12/31" (moves made, and the fewest possible) if that
        fits, or else as "12". Call this when the stacks and the flag have been drawn."""
        self._room_left = self._room_right = 0
        if scene.moves != scenes.NO_COUNTER and self._towers.span > 2:
            store_small(self._small, scene.moves)
            for form in _COUNTER_FORMS:
                self._counter.clear()
                self._counter.add(self._lines[form], self._small, scene.count)
                if self._fit_between_pegs():
                    return
            self._fit_above_pegs(scene)

    def draw_counter(self) -> None:
        left, right = self._room_left, self._room_right
        if right:
            towers, counter = self._towers, self._counter
            towers.canvas.paint(
                left * WHOLE, self._room_bottom, right * WHOLE, towers.top, 0, WHOLE
            )
            counter.draw_page(0, (left + right - counter.widest_page()) // 2, self._y, _COUNTER)

    def _fit_between_pegs(self) -> bool:
        """Place the counter between two pegs, if it fits there with a dark column on each side.
        True if so."""
        towers, width = self._towers, self._counter.widest_page() + 2
        for peg in _GAPS:
            left = towers.peg_xs[peg] // WHOLE + towers.peg_width
            spare = towers.peg_xs[peg + 1] // WHOLE - left - width
            left += spare // 2
            if spare >= 0 and towers.span >= _NARROWEST_TOWER and self._is_dark(left, left + width):
                self._room_left, self._room_right = left, left + width
                self._room_bottom = self._y * WHOLE
                return True
        return False

    @micropython.viper
    def _is_dark(self, left: int, right: int) -> bool:
        """Whether these columns are unlit in the counter's rows."""
        canvas = self._towers.canvas
        pixels = ptr32(canvas.pixels)
        width = int(canvas.width)
        for row in range(int(self._y), int(canvas.height)):
            for at in range(row * width + left, row * width + right):
                if pixels[at]:
                    return False
        return True

    def _fit_above_pegs(self, scene: "Scene") -> None:
        """Place the counter above low stacks, if there is room. Their pegs are then cut short, to
        leave a dark row under it."""
        towers, counter = self._towers, self._counter
        self._room_bottom = (self._y - 1) * WHOLE
        left = 0
        for peg in range(3):
            tower_end = towers.lefts[peg] // WHOLE + towers.span
            pole_x = towers.peg_xs[peg] // WHOLE
            right = pole_x - 1 if peg == scene.goal else tower_end
            is_low = towers.stack_rows[peg] < max(self._y, 1)
            if is_low and right - left >= counter.widest_page():
                self._room_left, self._room_right = left, right
                return
            if not is_low or peg == scene.goal:
                left = tower_end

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
        lowered = caption.has_accents and self._y >= _ACCENT_ROWS
        self._words_y = self._y - _ACCENT_ROWS if lowered else self._y
        # The menu's number leaves the signs on either side of it in view.
        spare = self._towers.canvas.width - max(caption.widest_page(), self._towers.span)
        self._margin = spare // 2 * WHOLE if in_menu else 0
        if after_ms and not self._start_ms:
            self.delay_ms = self._length_ms
        elif effect == scenes.INVITATION and self._length_ms:
            self._length_ms = max(self._length_ms, scene.effect_ms)
        scene.prolong(self._start_ms + self._length_ms + after_ms)
