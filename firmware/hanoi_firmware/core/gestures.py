"""Debounces the three buttons, and turns them into presses, taps and holds.

A contact counts once it has been steady for _SETTLE_MS. Each press gives just one tap or one hold,
however long it lasts. So a stuck button is ignored, and the other two still work.
"""

from micropython import const

from .director import CHORD, HOLD, TAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .director import Director

_SETTLE_MS = const(15)
_HOLD_MS = const(700)
_CHORD_MS = const(2000)
_STUCK_MS = const(4000)


class _Button:
    def __init__(self, closed: bool) -> None:
        self.sample = closed
        self.steady_ms = 0
        self.down = closed
        # A contact that is closed at power-on is stuck, not pressed.
        self.down_ms = _STUCK_MS if closed else 0
        self.answered = closed


class Gestures:
    def __init__(self, director: "Director", contacts: int) -> None:
        self._director = director
        self._buttons = [_Button(bool(contacts >> peg & 1)) for peg in range(3)]
        self._contacts = contacts
        self._quiet = False

    def update(self, contacts: int, elapsed_ms: int) -> None:
        if self._quiet and contacts == self._contacts:
            return
        self._contacts = contacts
        self._quiet = True
        for peg in range(3):
            self._update_button(peg, bool(contacts >> peg & 1), elapsed_ms)
        left, right = self._buttons[0], self._buttons[2]
        if _CHORD_MS <= left.down_ms < _STUCK_MS and _CHORD_MS <= right.down_ms < _STUCK_MS:
            left.down_ms = right.down_ms = _STUCK_MS
            self._director.gesture(CHORD, 0)

    def _update_button(self, peg: int, closed: bool, elapsed_ms: int) -> None:
        button = self._buttons[peg]
        if closed != button.sample:
            button.sample = closed
            button.steady_ms = 0
        elif closed != button.down:
            button.steady_ms += elapsed_ms
            if button.steady_ms >= _SETTLE_MS:
                button.down = closed
                button.down_ms = 0
                if closed:
                    button.answered = self._director.press(peg)
                elif not button.answered:
                    self._director.gesture(TAP, peg)
        elif closed:
            button.down_ms = min(button.down_ms + elapsed_ms, _STUCK_MS)
            if button.down_ms >= _HOLD_MS and not button.answered:
                button.answered = True
                self._director.gesture(HOLD, peg)
        if closed != button.down or (closed and button.down_ms < _STUCK_MS):
            self._quiet = False
