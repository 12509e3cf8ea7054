"""Every key of hanoi.toml, with its bounds, its comment, and the checks between keys."""

import json
import time
from itertools import combinations, pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from hanoi import shim  # noqa: F401
from hanoi.puzzle.moves import MAX_DISKS

# isort: split
from hanoi_firmware.defaults import (
    CLOCK_DISKS,
    DEFAULTS,
    LONGEST_MOVE_MS,
    MOST_LEDS,
    SERVO_COUNTS,
)
from hanoi_firmware.lights.layouts import LAYOUTS, Layout, wire_count
from hanoi_firmware.lights.packer import CHANNEL_MA, DARK_LED_MA

MOST_ARM_DISKS = 10
CALIBRATION_KEYS = ("pegs_us", "levels_us", "clear_us", "grip_open_us", "grip_closed_us")
_RESERVED_PINS = (23, 24, 25, 29)

_lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_upper = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)


def _between(lowest: int, highest: int) -> Any:
    return Field(ge=lowest, le=highest)


Pin = Annotated[int, _between(0, 29)]
Pulse = Annotated[int, _between(400, 2600)]


def _key(section: str, name: str, comment: str, **limits: Any) -> Any:
    return Field(DEFAULTS[section][name], description=comment, **limits)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Puzzle(Section):
    disks: int = _key("puzzle", "disks", "1 to 64; 64 for a clock", ge=1, le=MAX_DISKS)
    mode: Annotated[Literal["show", "play", "clock"], _lower] = _key(
        "puzzle", "mode", "show, play, clock"
    )
    move_ms: int = _key("puzzle", "move_ms", "time for each move", ge=1, le=LONGEST_MOVE_MS)
    idle_s: int = _key("puzzle", "idle_s", "a game left this long finishes itself", ge=2, le=3600)

    @model_validator(mode="before")
    @classmethod
    def _a_clock_has_64_disks(cls, given: Any) -> Any:
        if isinstance(given, dict) and str(given.get("mode")).strip().lower() == "clock":
            return {"disks": CLOCK_DISKS, **given}
        return given


class Leds(Section):
    layout: Annotated[str, Field(pattern=f"^({'|'.join(LAYOUTS)})$"), _lower] = _key(
        "leds", "layout", ", ".join(LAYOUTS), json_schema_extra={"enum": list(LAYOUTS)}
    )
    pins: list[Pin] = _key(
        "leds", "pins", "pegs A, B, C; a chain or matrix uses the first", min_length=1, max_length=3
    )
    height: int = _key("leds", "height", "pixels in a tower; pixel 0 is the bottom", ge=2, le=300)
    order: Annotated[Literal["GRB", "RGB", "GRBW", "RGBW"], _upper] = _key(
        "leds", "order", "GRB, RGB, GRBW, RGBW"
    )
    max_ma: int = _key(
        "leds", "max_ma", "for all LEDs together; 200 is safe on USB power", ge=1, le=20_000
    )
    brightness: int = _key("leds", "brightness", "percent, before max_ma applies", ge=1, le=100)
    reversed: list[Annotated[Literal["A", "B", "C"], _upper]] = _key(
        "leds", "reversed", 'strips, chain: towers wired from the top, like ["B"]'
    )
    skip: list[Annotated[int, _between(0, 300)]] = _key(
        "leds", "skip", "strips, chain: unused pixels before each tower", min_length=3, max_length=3
    )
    width: int = _key("leds", "width", "matrix: pixels across, as it hangs", ge=3, le=128)
    first_pixel: Annotated[
        Literal["top-left", "top-right", "bottom-left", "bottom-right"], _lower
    ] = _key("leds", "first_pixel", "matrix: the corner where data enters, as it hangs")
    lines: Annotated[Literal["columns", "rows"], _lower] = _key(
        "leds", "lines", "matrix: the wiring runs along columns or rows"
    )
    serpentine: bool = _key("leds", "serpentine", "matrix: every other line runs backwards")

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


class Buttons(Section):
    pins: list[Pin] = _key(
        "buttons", "pins", "pegs A, B, C, each to ground", min_length=3, max_length=3
    )


class Servos(Section):
    kind: Annotated[Literal["none", "pointer", "arm"], _lower] = _key(
        "servos", "kind", "none, pointer, arm"
    )
    pins: list[Pin] = _key(
        "servos", "pins", "swing, lift, grip; a pointer uses the first", min_length=1, max_length=3
    )
    min_us: Pulse = _key("servos", "min_us", "no pulse is ever shorter")
    max_us: Pulse = _key("servos", "max_us", "no pulse is ever longer")
    speed_us_per_s: int = _key("servos", "speed_us_per_s", "peak speed", ge=100, le=10_000)
    pegs_us: list[Pulse] = Field(default=[], max_length=3)
    levels_us: list[Pulse] = Field(default=[], max_length=MOST_ARM_DISKS)
    clear_us: Pulse | None = None
    grip_open_us: Pulse | None = None
    grip_closed_us: Pulse | None = None

    @property
    def used_pins(self) -> list[int]:
        return self.pins[: SERVO_COUNTS[self.kind]]

    @model_validator(mode="after")
    def _can_be_driven(self) -> Self:
        if len(self.pins) < SERVO_COUNTS[self.kind]:
            raise ValueError("servos.pins needs three pins for an arm: swing, lift, grip")
        for one, other in combinations(self.used_pins, 2):
            if abs(one - other) == 16:
                raise ValueError(
                    f"servos.pins {one} and {other} are one PWM channel, so they would get the "
                    "same pulses. Choose pins that are not 16 apart"
                )
        if self.min_us >= self.max_us:
            raise ValueError("servos.min_us must be less than servos.max_us")
        return self

    @model_validator(mode="after")
    def _calibration_is_sound(self) -> Self:
        given = {key: value for key in CALIBRATION_KEYS if (value := getattr(self, key))}
        again = "Run `hanoi calibrate`"
        for key, value in given.items():
            widths = value if isinstance(value, list) else [value]
            if not all(self.min_us <= width <= self.max_us for width in widths):
                raise ValueError(
                    f"servos.{key} must be within min_us and max_us, {self.min_us} to {self.max_us}"
                )
        if self.pegs_us and not (len(self.pegs_us) == 3 and in_order(self.pegs_us)):
            raise ValueError(f"servos.pegs_us needs three values, with B between A and C. {again}")
        if self.kind != "arm" or not given:
            return self
        if missing := [key for key in CALIBRATION_KEYS if key not in given]:
            raise ValueError(f"servos.{missing[0]} is missing from the arm's calibration. {again}")
        if not in_order([*self.levels_us, given["clear_us"]]):
            raise ValueError(
                f"servos.levels_us must rise level by level, with clear_us above them. {again}"
            )
        if self.grip_open_us == self.grip_closed_us:
            raise ValueError(f"servos.grip_open_us and grip_closed_us must differ. {again}")
        return self


class Config(Section):
    puzzle: Puzzle = Puzzle()
    leds: Leds = Leds()
    buttons: Buttons = Buttons()
    servos: Servos = Servos()

    def for_board(self) -> bytes:
        """The contents of the board's hanoi.json."""
        settings = {**self.model_dump(), "written": {"unix_s": int(time.time())}}
        return json.dumps(settings, separators=(",", ":")).encode()

    @model_validator(mode="after")
    def _pins_are_free(self) -> Self:
        users: dict[int, str] = {}
        for key, pins in (
            ("leds.pins", self.leds.used_pins),
            ("buttons.pins", self.buttons.pins),
            ("servos.pins", self.servos.used_pins),
        ):
            for pin in pins:
                if pin in _RESERVED_PINS:
                    raise ValueError(f"{key}: GP{pin} is reserved. Use 0 to 22, or 26 to 28")
                if pin in users:
                    raise ValueError(f"{key}: GP{pin} is already in {users[pin]}. Use a free pin")
                users[pin] = key
        return self

    @model_validator(mode="after")
    def _arm_can_do_it(self) -> Self:
        if self.servos.kind != "arm":
            return self
        if self.puzzle.mode == "clock":
            raise ValueError("puzzle.mode cannot be clock with an arm. Use show or play")
        most_disks = len(self.servos.levels_us) or MOST_ARM_DISKS
        if self.puzzle.disks > most_disks:
            raise ValueError(
                f"puzzle.disks must be 1 to {most_disks} for this arm. Lower it, or delete the "
                "calibration and run `hanoi calibrate`"
            )
        return self


def in_order(values: list[int]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))
