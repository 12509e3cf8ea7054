"""[leds]: how the LEDs are wired, what colours they show, and how much current they may draw."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hanoi import shim  # noqa: F401
from hanoi.config.section import Pin, Section, SettingError, between, key, lower_case, upper_case
from hanoi.errors import Change, InputError

# isort: split
from hanoi_firmware.defaults import DEFAULTS, MOST_LEDS
from hanoi_firmware.lights.colours import PALETTES, own_colours
from hanoi_firmware.lights.display import USABLE_LEVEL
from hanoi_firmware.lights.layouts import LAYOUTS, wire_count
from hanoi_firmware.lights.packer import CHANNEL_MA, DARK_LED_MA
from hanoi_firmware.lights.shapes import Shapes

_MATRIX_KEYS = ("width", "first_pixel", "lines", "serpentine", "tiles")
_TILE_KEYS = ("tiles_serpentine", "tiles_turned")
_MOST_COLOURS = 64
_MOST_MA = 20_000
# The share of the current that goes to the disks. The firmware keeps the rest for pegs, signs and
# words.
_DISKS_SHARE = 2 / 3
# A colour's strongest channel must reach this, or the LED would be dark at low brightness.
_DIMMEST_CHANNEL = 0x80


def _order(given: Any) -> str:
    order = given.strip().upper() if isinstance(given, str) else ""
    if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
        raise ValueError(
            'leds.order must have each of R, G and B once, and W if the LEDs have white, like "GRB" '
            f'or "RGBW", not {given!r}'
        )
    return order


def _palette(given: Any) -> str | list[str]:
    if isinstance(given, str) and given.strip().lower() in PALETTES:
        return given.strip().lower()
    if not isinstance(given, list) or not 2 <= len(given) <= _MOST_COLOURS:
        names = ", ".join(f'"{name}"' for name in PALETTES)
        raise ValueError(
            f"leds.palette must be one of {names}, or a list of 2 to {_MOST_COLOURS} colours like "
            f'["#ff8000", "#0080ff"], not {given!r}'
        )
    return [_colour(text) for text in given]


def _colour(given: Any) -> str:
    digits = given.strip().lower().removeprefix("#") if isinstance(given, str) else ""
    if not re.fullmatch("[0-9a-f]{6}", digits):
        raise ValueError(f'leds.palette: write each colour like "#ff8000", not {given!r}')
    if max(bytes.fromhex(digits)) < _DIMMEST_CHANNEL:
        raise ValueError(
            f"leds.palette: {given!r} is too dark for an LED to show. Raise its red, green or blue "
            f"to {_DIMMEST_CHANNEL:x} or more, and dim them all with leds.brightness"
        )
    return f"#{digits}"


class LedsSection(Section):
    layout: Annotated[str, Field(pattern=f"^({'|'.join(LAYOUTS)})$"), lower_case] = key(
        "leds", "layout", ", ".join(LAYOUTS), json_schema_extra={"enum": list(LAYOUTS)}
    )
    pins: list[Pin] = key(
        "leds", "pins", "pegs A, B, C; a chain or matrix uses the first", min_length=1, max_length=3
    )
    height: int = key("leds", "height", "pixels in a tower; pixel 0 is the bottom", ge=2, le=300)
    order: Annotated[str, BeforeValidator(_order)] = key(
        "leds", "order", "R, G, B and perhaps W, in the order that the LEDs take them"
    )
    max_ma: int = key(
        "leds", "max_ma", "for all LEDs together; 200 is safe on USB power", ge=1, le=_MOST_MA
    )
    brightness: int = key("leds", "brightness", "percent, before max_ma applies", ge=1, le=100)
    palette: Annotated[str | list[str], BeforeValidator(_palette)] = key(
        "leds", "palette", f'{", ".join(PALETTES)}, or colours like ["#ff8000", "#0080ff"]'
    )
    reversed: list[Annotated[Literal["A", "B", "C"], upper_case]] = key(
        "leds", "reversed", 'strips, chain: towers wired from the top, like ["B"]'
    )
    skip: list[Annotated[int, between(0, 300)]] = key(
        "leds",
        "skip",
        "unused pixels before each tower; a matrix uses the first",
        min_length=1,
        max_length=3,
    )
    width: int = key("leds", "width", "matrix: pixels across, as it hangs", ge=3, le=128)
    first_pixel: Annotated[
        Literal["top-left", "top-right", "bottom-left", "bottom-right"], lower_case
    ] = key("leds", "first_pixel", "matrix: the corner where data enters a panel, as it hangs")
    lines: Annotated[Literal["columns", "rows"], lower_case] = key(
        "leds", "lines", "matrix: a panel's wiring runs along columns or rows"
    )
    serpentine: bool = key("leds", "serpentine", "matrix: every other line runs backwards")
    tiles: list[Annotated[int, between(1, 32)]] = key(
        "leds", "tiles", "matrix: equal panels across and down", min_length=2, max_length=2
    )
    tiles_serpentine: bool = key(
        "leds", "tiles_serpentine", "matrix: every other row of panels runs right to left"
    )
    tiles_turned: list[Annotated[int, between(1, MOST_LEDS)]] = key(
        "leds",
        "tiles_turned",
        "matrix: upside-down panels, from 1 along the wire",
        max_length=MOST_LEDS,
    )

    @property
    def used_pins(self) -> list[int]:
        return self.pins[: wire_count(self.layout)]

    @property
    def picture_width(self) -> int:
        return self.width if self.layout == "matrix" else 3

    @property
    def count(self) -> int:
        skipped = self.skip[0] if self.layout == "matrix" else sum(self.skip)
        return self.picture_width * self.height + skipped

    def unused_key_notes(self) -> list[str]:
        """A sentence for each key that is set, but does nothing in this layout."""
        matrix = self.layout == "matrix"
        idle = ("reversed",) if matrix else _MATRIX_KEYS + _TILE_KEYS
        # `hanoi config` writes out every key. In such a file, warn only about keys that differ from
        # their default.
        written_out = self.model_fields_set >= {"reversed", *_MATRIX_KEYS[:4]}
        notes = [
            f'leds.{name} does nothing with layout = "{self.layout}"'
            for name in idle
            if self._changed(name) or (name in self.model_fields_set and not written_out)
        ]
        if matrix and self.tiles_serpentine and 1 in self.tiles:
            notes.append("leds.tiles_serpentine does nothing with one row or column of panels")
        if matrix and any(self.skip[1:]):
            notes.append("leds.skip: a matrix uses only the first number")
        if self._changed("pins") and self.pins != self.used_pins:
            notes.append(f"leds.pins: a {self.layout} uses only the first pin")
        return notes

    def ma_for_brightness(self, disks: int) -> int:
        """The lowest max_ma, rounded up to a multiple of ten, at which this many disks can be shown
        at the full `brightness`.
        """
        level = max(self.brightness * 255 // 100, USABLE_LEVEL)
        needed_ma = self._needed_ma(disks, level, _DISKS_SHARE)
        return min(needed_ma // 10 * 10 + 10, _MOST_MA)

    def check_limit_covers_darkness(self, disks: int) -> None:
        """Raises SettingError if max_ma leaves nothing to light the LEDs with."""
        if self.max_ma < self._count_when_opened * DARK_LED_MA + CHANNEL_MA:
            raise SettingError(
                f"leds.max_ma is {self.max_ma}, but {self.count} LEDs draw "
                f"{self.count * DARK_LED_MA} mA when dark.",
                self._more_current(disks),
            )

    def check_can_be_sent(self, disks: int) -> None:
        """Refuse to send a config with too many LEDs, or too little current to see the disks.

        Earlier releases accepted such configs, so this is checked only when one is sent to a board,
        and not when its file is opened.
        """
        if self.count > MOST_LEDS:
            raise InputError(
                f"leds.skip makes {self.count} LEDs in all; the most is {MOST_LEDS}.",
                field="leds.skip",
            )
        if self.max_ma < self._needed_ma(disks, USABLE_LEVEL, disks_share=1):
            raise InputError(
                f"leds.max_ma is {self.max_ma}, and {self.count} LEDs draw "
                f"{self.count * DARK_LED_MA} mA of that when dark. The rest cannot light {disks} "
                f"disks to {USABLE_LEVEL} of 255.",
                self._more_current(disks),
            )

    @property
    def _count_when_opened(self) -> int:
        """The number of LEDs that is checked when a file is opened. It leaves out a matrix's
        `skip`, which version 0.1 ignored, so that files of that version still open."""
        return self.width * self.height if self.layout == "matrix" else self.count

    def _more_current(self, disks: int) -> Change:
        return Change(
            "leds.max_ma",
            str(self.ma_for_brightness(disks)),
            f"For leds.brightness = {self.brightness}, set {{}}, and fit the supply that the parts "
            "list then names.",
        )

    def _needed_ma(self, disks: int, level: int, disks_share: float) -> int:
        """The current that all the LEDs need if the disks are to be lit to `level`, out of 255.

        Every LED draws some current even when dark. The disks get only `disks_share` of the rest.
        """
        shapes = Shapes(self.picture_width // 3, self.height)
        named = isinstance(self.palette, str)
        shapes.fit(disks, PALETTES[str(self.palette)] if named else own_colours(self.palette))
        bytes_sum = math.ceil(shapes.light() * shapes.thickness * (level + 1) / 256)
        return self.count * DARK_LED_MA + math.ceil(bytes_sum / disks_share * CHANNEL_MA / 255)

    def _changed(self, name: str) -> bool:
        return getattr(self, name) != DEFAULTS["leds"][name]

    @model_validator(mode="after")
    def _can_be_wired(self) -> Self:
        if len(self.pins) < wire_count(self.layout):
            raise ValueError(f"leds.pins needs {wire_count(self.layout)} pins for {self.layout}")
        if self.layout != "matrix" and len(self.skip) < 3:
            raise ValueError("leds.skip needs three numbers, for towers A, B and C")
        if self._count_when_opened > MOST_LEDS:
            raise ValueError(f"leds.height makes {self.count} LEDs in all; the most is {MOST_LEDS}")
        return self

    @model_validator(mode="after")
    def _tiles_fit(self) -> Self:
        if self.layout != "matrix":
            return self
        across, down = self.tiles
        if self.width % across or self.height % down:
            raise ValueError(
                f"leds.tiles is {across} across and {down} down, which does not cut {self.width} "
                f"by {self.height} pixels into equal panels. Set leds.width and leds.height to the "
                "size of the whole picture"
            )
        if max(self.tiles_turned, default=1) > across * down:
            raise ValueError(
                f"leds.tiles_turned names panel {max(self.tiles_turned)}, but leds.tiles makes "
                f"{across * down}. Count the panels from 1, along the wire"
            )
        return self
