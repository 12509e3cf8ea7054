"""Brightness, palette and mute, which commands change while the board runs.

Each setting is saved together with the config's value for it at the time. If that value in the
config is later changed, the saved setting is dropped and the config's is used.
"""

import struct
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core import Fields
    from .defaults import Settings
    from .lights.display import Display

_SAVED = "<BBBH"
_SAVED_BYTES = const(5)
_NO_PIN = const(255)


class Preferences:
    """Saves and reports the three settings. The brightness and the palette themselves are kept by
    the display."""

    section = b"P"

    def __init__(self, settings: "Settings", display: "Display") -> None:
        self.muted = False
        self._display = display
        self._buzzer_pin = settings["sound"]["pin"]
        self._configured_brightness = display.brightness
        self._configured_palette = display.palette
        self._palette_checksum = crc32("".join(settings["leds"]["palette"]).encode()) & 0xFFFF

    def report(self) -> "Fields":
        display = self._display
        return [
            ("brightness", display.brightness),
            ("dimmed_to", display.dimmed_to_percent()),
            ("level", display.level),
            ("palette", display.palette),
            ("sound", "none" if self._buzzer_pin is None else "muted" if self.muted else "on"),
        ]

    def save(self) -> bytes:
        display, configured = self._display, self._configured_brightness
        palette = "" if display.palette == self._configured_palette else display.palette
        if not (palette or self.muted or display.brightness != configured):
            return b""
        muted_pin = self._buzzer_pin if self.muted else _NO_PIN
        fields = configured, display.brightness, muted_pin, self._palette_checksum
        return struct.pack(_SAVED, *fields) + palette.encode()

    def restore(self, data: bytes) -> None:
        if not data:
            return
        display = self._display
        brightness_then, brightness, muted_pin, palette_then = struct.unpack_from(_SAVED, data)
        palette = data[_SAVED_BYTES:].decode()
        if brightness_then == self._configured_brightness:
            display.set_brightness(brightness)
        if palette_then == self._palette_checksum and palette in display.palettes:
            display.set_palette(palette)
        self.muted = muted_pin == self._buzzer_pin
