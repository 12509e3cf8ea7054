"""What a config needs in the way of power and parts."""

import math
from dataclasses import dataclass

from hanoi.config.schema import Config

PICO_MA = 50
USB_MA = 250  # what MicroPython declares to the computer
SERVO_STALL_MA = 650
_HEADROOM = 1.25
_HEADER = [0, 1, None, 2, 3, 4, 5, None, 6, 7, 8, 9, None, 10, 11, 12, 13, None, 14, 15]
_HEADER += [16, 17, None, 18, 19, 20, 21, None, 22, None, 26, 27, None, 28]


def header_pin(gpio: int) -> int:
    """The number printed beside a GPIO in the Pico's pin-out."""
    return _HEADER.index(gpio) + 1


@dataclass(frozen=True)
class Electrics:
    config: Config

    @property
    def main_ma(self) -> int:
        return self.config.leds.max_ma + PICO_MA

    @property
    def on_usb(self) -> bool:
        return self.main_ma <= USB_MA

    @property
    def servo_ma(self) -> int:
        return len(self.config.servos.used_pins) * SERVO_STALL_MA

    def led_names(self) -> list[str]:
        """What is on each LED wire."""
        leds = self.config.leds
        if leds.layout == "strips":
            return [
                f"Tower {peg}, {leds.height + leds.skip[n]} pixels" for n, peg in enumerate("ABC")
            ]
        size = (
            f"{leds.width} by {leds.height}" if leds.layout == "matrix" else f"{leds.count} pixels"
        )
        return [f"{leds.layout.title()}, {size}"] * len(leds.used_pins)

    def servo_names(self) -> list[str]:
        names = {"none": [], "pointer": ["Pointer"], "arm": ["Swing", "Lift", "Grip"]}
        return names[self.config.servos.kind]

    def parts(self) -> list[tuple[int, str, str]]:
        """Each part's quantity, name and purpose."""
        leds, servos = self.config.leds, self.servo_names()
        chip = "SK6812" if "W" in leds.order else "WS2812B"
        wires = len(leds.used_pins)
        parts = [
            (1, "Raspberry Pi Pico", "or Pico W, Pico 2, Pico 2 W"),
            (1, "Micro-USB cable", "one that carries data"),
            *((1, f"{chip} LEDs, 5 V, {leds.order}", name) for name in self.led_names()),
            (1, "74AHCT125, DIP-14", "lifts the 3.3 V data to the 5 V that the LEDs specify"),
            (1, "Capacitor, 100 nF", "across the 74AHCT125's supply pins"),
            (wires, "Resistor, 330 ohm", "just before the first pixel"),
            (1, "Capacitor, 1000 uF, 10 V", "across the LEDs' supply; the stripe goes to ground"),
            (3, "Push button, 12 mm, normally open", "one for each peg"),
        ]
        if not self.on_usb:
            parts += [
                (1, f"Power supply, {supply_for(self.main_ma)}", "LEDs and Pico"),
                (1, "Schottky diode, 1N5817", "supply to VSYS; the band goes towards the Pico"),
            ]
        if servos:
            parts += [
                (len(servos), "Servo, SG90, with horn and screws", ", ".join(servos).lower()),
                (1, f"Power supply, {supply_for(self.servo_ma)}", "servos alone"),
                (1, "Capacitor, 1000 uF, 10 V", "across the servos' supply"),
            ]
        if self.config.servos.kind == "arm":
            parts += [
                (2, "Steel rod, 3 mm by 75 mm", "guides the printed arm's carriage"),
                (1, "Screw, M3 by 12 mm", "the printed arm's crank pin"),
                (1, "Neodymium magnet, 8 mm by 3 mm", "the printed arm's grip"),
                (
                    self.config.puzzle.disks,
                    "Steel washer, M5, 15 mm",
                    "in each disk; not stainless",
                ),
            ]
        return parts


def supply_for(load_ma: int) -> str:
    """With a quarter to spare, rounded up to half an amp."""
    return f"5 V, {math.ceil(load_ma * _HEADROOM / 500) / 2:g} A"
