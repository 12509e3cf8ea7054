"""Reads the bytes on the LED wires back into towers. It shares no code with the firmware."""

from hanoi.verify.pixels.reader import PictureReader, WrongPictureError
from hanoi.verify.pixels.wiring import Rgb, Wiring

__all__ = ["PictureReader", "Rgb", "Wiring", "WrongPictureError"]
