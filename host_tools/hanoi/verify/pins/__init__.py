"""Judges what really leaves the board's pins, as the chip itself has captured it."""

from hanoi.verify.pins.check import CaptureError, PinCheck

__all__ = ["CaptureError", "PinCheck"]
