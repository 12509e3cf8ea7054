"""Reads the peg buttons, the stop button, the staff key, and the pin that senses servo power.

Every contact has a pull-up, because an RP2350's inputs stick with pull-downs (erratum E9). A
contact to ground pulls it low, and a touch module drives it both ways.
"""

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings


class Buttons:
    def __init__(self, settings: "Settings") -> None:
        config = settings["buttons"]
        peg_level = int(config["pressed"] == "high")
        # Each input's pin, its level when pressed, and its bit. The stop button opens when
        # pressed, so that a broken wire stops the arm too.
        wiring = [(number, peg_level, 1 << peg) for peg, number in enumerate(config["pins"])]
        wiring += [(config["stop_pin"], 1, 1 << 3), (config["staff_pin"], 0, 1 << 4)]
        self._inputs = [
            (Pin(number, Pin.IN, Pin.PULL_UP), level, bit)
            for number, level, bit in wiring
            if number is not None
        ]
        self._supply = None
        if settings["servos"]["power_pin"] is not None:
            from .supply_sense import SupplySense

            self._supply = SupplySense(settings["servos"]["power_pin"])

    def read(self) -> int:
        pressed = self._supply.read() if self._supply else 0
        for pin, level, bit in self._inputs:
            if pin.value() == level:
                pressed |= bit
        return pressed
