"""How much current a config can draw, and the supplies, fuses and wire that carry it.

A feed is a pair of wires that brings power from the supply to the LEDs, through a fuse of its own.
Each wire is sized for its fuse, so that in a short circuit the fuse gives way first.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hanoi import shim  # noqa: F401
from hanoi.config.schema import Config

# isort: split
from hanoi_firmware.lights.packer import CHANNEL_MA, DARK_LED_MA

PICO_MA = 50  # with the level shifter, a buzzer and a clock module
# The current that MicroPython asks of the computer's USB port.
USB_MA = 250
SERVO_STALL_MA = 650
BREADBOARD_FUSE_A = 1
# About the most that an LED strip's own copper can carry away from one feed.
FEED_MA = 4000
# If a length of LEDs exceeds both of these, the voltage at its far end drops too much, so that end
# needs power wires too.
_LONG_RUN_PIXELS, _LONG_RUN_MA = 150, 2000
_HEADROOM = 1.25
# The most amps for each wire gauge (AWG). At that current, a pair of wires 1 m long loses at most
# 0.27 V.
_AWG_AMPS = {22: 2, 20: 3, 18: 5, 16: 10, 14: 15, 12: 20, 10: 30}


class Piece(NamedTuple):
    """One strip or panel, as it is bought or cut."""

    name: str
    pixels: int


class Feed(NamedTuple):
    load_ma: int
    pieces: list[Piece]
    pixel: int = 1  # where on each piece it is joined, counting from 1 at DIN

    @property
    def fuse_a(self) -> int:
        return fuse_for(self.load_ma)


@dataclass(frozen=True)
class Electrics:
    config: Config
    pi: bool = False  # a Raspberry Pi computer sends the data, in place of a Pico

    @property
    def pixel_ma(self) -> int:
        return CHANNEL_MA * len(self.config.leds.order) + DARK_LED_MA

    def draw_ma(self, pixels: int) -> int:
        """The most current that so many pixels can draw. This ignores `brightness`, since a command
        can raise it."""
        return min(pixels * self.pixel_ma, self.config.leds.max_ma)

    @cached_property
    def led_ma(self) -> int:
        return self.draw_ma(self.config.leds.count)

    @property
    def main_ma(self) -> int:
        return self.led_ma + PICO_MA

    @property
    def on_usb(self) -> bool:
        return self.main_ma <= USB_MA and not self.pi

    @property
    def has_shifter(self) -> bool:
        """Whether the build has a level shifter, the chip that raises the data from 3.3 V to 5 V.
        LEDs on one wire and USB power need none: a diode lowers their supply until they accept 3.3
        V."""
        return not (self.on_usb and len(self.config.leds.used_pins) == 1)

    @property
    def servo_names(self) -> list[str]:
        names = {"none": [], "pointer": ["Pointer"], "arm": ["Swing", "Lift", "Grip"]}
        return [] if self.pi else names[self.config.servos.kind]

    @property
    def servo_ma(self) -> int:
        return len(self.servo_names) * SERVO_STALL_MA

    @cached_property
    def is_folded(self) -> bool:
        """Whether the three towers are one uncut strip, bent back on itself at the pixels that
        `skip` leaves unused."""
        leds = self.config.leds
        zigzags = set(leds.reversed) in ({"B"}, {"A", "C"})
        turns = leds.layout == "chain" and zigzags and all(leds.skip[1:])
        return turns and self._points(leds.count) == 1

    @cached_property
    def pieces(self) -> list[Piece]:
        """The strips or panels, in the order in which the data passes through them."""
        leds = self.config.leds
        if self.is_folded:
            return [Piece("Strip", leds.count)]
        if leds.layout != "matrix":
            return [
                Piece(f"Tower {peg}", leds.height + leds.skip[n]) for n, peg in enumerate("ABC")
            ]
        panels = math.prod(leds.tiles)
        if panels == 1:
            return [Piece("Panel", leds.count)]
        pixels = leds.width * leds.height // panels
        first = Piece("Panel 1", pixels + leds.skip[0])
        return [first, *(Piece(f"Panel {n}", pixels) for n in range(2, panels + 1))]

    @cached_property
    def feeds(self) -> list[Feed]:
        """The feeds that the LEDs need. Neighbouring strips or panels share one if it can carry
        their current, and a large one gets several."""
        if self.on_usb:
            return []
        groups: list[list[Piece]] = []
        for piece in self.pieces:
            if groups and self._can_share([*groups[-1], piece]):
                groups[-1].append(piece)
            else:
                groups.append([piece])
        return [feed for group in groups for feed in self._feeds_of(group)]

    def _can_share(self, group: list[Piece]) -> bool:
        pixels = sum(piece.pixels for piece in group)
        if self.config.leds.layout != "strips":
            return self._points(pixels) == 1
        longest = max(piece.pixels for piece in group)
        return self.draw_ma(pixels) <= FEED_MA and self._points(longest) == 1

    def _feeds_of(self, group: list[Piece]) -> list[Feed]:
        pixels = sum(piece.pixels for piece in group)
        load_ma = self.draw_ma(pixels)
        spans = self._points(pixels) - 1
        if len(group) > 1 or not spans:
            return [Feed(load_ma, group)]
        # All the lit pixels could be next to one feed, so each feed is sized for the most that one
        # can carry.
        places = [1 + (pixels - 1) * span // spans for span in range(spans + 1)]
        return [Feed(min(load_ma, FEED_MA), group, pixel) for pixel in places]

    def _points(self, pixels: int) -> int:
        """How many feeds one run of pixels needs. The first two go at its ends, and any others
        between them."""
        load_ma = self.draw_ma(pixels)
        if load_ma > 2 * FEED_MA:
            # Each feed between the ends supplies FEED_MA of the load, and the two at the ends half
            # of that each.
            return math.ceil(load_ma / FEED_MA) + 1
        sags = pixels > _LONG_RUN_PIXELS and load_ma > _LONG_RUN_MA
        return 2 if sags or load_ma > FEED_MA else 1


def supply_amps(load_ma: int) -> float:
    """The rating of a supply for this load: 25% more, rounded up to half an amp."""
    return math.ceil(load_ma * _HEADROOM / 500) / 2


def supply_for(load_ma: int) -> str:
    return f"5 V, {supply_amps(load_ma):g} A"


def fuse_for(load_ma: int) -> int:
    return math.ceil(load_ma * _HEADROOM / 1000)


def awg_for(amps: float) -> int:
    return next(awg for awg, most_amps in _AWG_AMPS.items() if amps <= most_amps)


def amps_for(awg: int) -> int:
    return _AWG_AMPS[awg]
