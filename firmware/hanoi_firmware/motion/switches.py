"""The inputs that can keep servos still: the stop button, the staff key and their supply.

None is debounced on its way to stopping them, so that takes one frame at most.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section

# Bits of `Buttons.read`
_STOP_DOWN = const(1 << 3)
_KEY_TURNED = const(1 << 4)
_SUPPLY_OFF = const(1 << 5)

_SUPPLY_WAIT_MS = const(2000)  # for the supply to be steady, and the hand at its switch to be gone


class Switches:
    def __init__(self, buttons: "Section") -> None:
        self.has_stop = buttons["stop_pin"] is not None
        self.has_key = buttons["staff_pin"] is not None
        self.stop_down = False
        self.key_turned = False
        self.supplied = True
        self._supply_wait_ms = 0

    def update(self, contacts: int, elapsed_ms: int) -> None:
        self.stop_down = bool(contacts & _STOP_DOWN)
        self.key_turned = bool(contacts & _KEY_TURNED)
        if contacts & _SUPPLY_OFF:
            self._supply_wait_ms = _SUPPLY_WAIT_MS
        else:
            self._supply_wait_ms = max(self._supply_wait_ms - elapsed_ms, 0)
        self.supplied = self._supply_wait_ms == 0
