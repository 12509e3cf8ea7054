"""Judges what really leaves the board's pins, as the chip itself has captured it."""

from hanoi.verify.pins.check import PinCheck

__all__ = ["PinCheck"]
