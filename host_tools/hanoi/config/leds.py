"""[leds]: how the LEDs are wired, and how much current they may draw."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hanoi import shim  # noqa: F401
from hanoi.config.section import Pin, Section, between, key, lower_case, upper_case

# isort: split
from hanoi_firmware.defaults import (
    MOST_LEDS,
)
from hanoi_firmware.lights.layouts import LAYOUTS, Layout, wire_count
from hanoi_firmware.lights.packer import CHANNEL_MA, DARK_LED_MA


class LedsSection(Section):
    layout: Annotated[str, Field(pattern=f"^({'|'.join(LAYOUTS)})$"), lower_case] = key(
        "leds", "layout", ", ".join(LAYOUTS), json_schema_extra={"enum": list(LAYOUTS)}
    )
    pins: list[Pin] = key(
        "leds", "pins", "pegs A, B, C; a chain or matrix uses the first", min_length=1, max_length=3
    )
    height: int = key("leds", "height", "pixels in a tower; pixel 0 is the bottom", ge=2, le=300)
    order: Annotated[Literal["GRB", "RGB", "GRBW", "RGBW"], upper_case] = key(
        "leds", "order", "GRB, RGB, GRBW, RGBW"
    )
    max_ma: int = key(
        "leds", "max_ma", "for all LEDs together; 200 is safe on USB power", ge=1, le=20_000
    )
    brightness: int = key("leds", "brightness", "percent, before max_ma applies", ge=1, le=100)
    reversed: list[Annotated[Literal["A", "B", "C"], upper_case]] = key(
        "leds", "reversed", 'strips, chain: towers wired from the top, like ["B"]'
    )
    skip: list[Annotated[int, between(0, 300)]] = key(
        "leds", "skip", "strips, chain: unused pixels before each tower", min_length=3, max_length=3
    )
    width: int = key("leds", "width", "matrix: pixels across, as it hangs", ge=3, le=128)
    first_pixel: Annotated[
        Literal["top-left", "top-right", "bottom-left", "bottom-right"], lower_case
    ] = key("leds", "first_pixel", "matrix: the corner where data enters, as it hangs")
    lines: Annotated[Literal["columns", "rows"], lower_case] = key(
        "leds", "lines", "matrix: the wiring runs along columns or rows"
    )
    serpentine: bool = key("leds", "serpentine", "matrix: every other line runs backwards")

    @property
    def used_pins(self) -> list[int]:
        return self.pins[: wire_count(self.layout)]

    @property
    def count(self) -> int:
        return Layout(self.model_dump()).led_count

    @model_validator(mode="after")
    def _can_be_lit(self) -> Self:
        if len(self.pins) < wire_count(self.layout):
            raise ValueError(f"leds.pins needs {wire_count(self.layout)} pins for {self.layout}")
        if self.count > MOST_LEDS:
            raise ValueError(f"leds.height makes {self.count} LEDs in all; the most is {MOST_LEDS}")
        dark_ma = self.count * DARK_LED_MA
        if self.max_ma < dark_ma + CHANNEL_MA:
            raise ValueError(
                f"leds.max_ma is {self.max_ma}, but {self.count} LEDs draw {dark_ma} mA when dark. "
                f"Set it to at least {dark_ma + CHANNEL_MA}; `hanoi wiring` shows the supply "
                "that it needs"
            )
        return self
