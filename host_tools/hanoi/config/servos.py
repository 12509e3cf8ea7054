"""[servos]: the pointer or the arm, and its calibration."""

from collections.abc import Container
from itertools import combinations, pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hanoi.config.section import Pin, Section, SettingError, between, key, lower_case
from hanoi.errors import Run
from hanoi_firmware.defaults import (
    SERVO_COUNTS,
)

MOST_ARM_DISKS = 10
CALIBRATION_KEYS = ("pegs_us", "levels_us", "clear_us", "grip_open_us", "grip_closed_us")
# The pins that an arm may take for power_pin, in order of preference. At least one is always free.
_POWER_PINS = (21, 22, 26, 27, 28, *range(20, -1, -1))
Pulse = Annotated[int, between(400, 2600)]


class ServosSection(Section):
    kind: Annotated[Literal["none", "pointer", "arm"], lower_case] = key(
        "servos", "kind", "none, pointer, arm"
    )
    pins: list[Pin] = key(
        "servos", "pins", "swing, lift, grip; a pointer uses the first", min_length=1, max_length=3
    )
    power_pin: Pin | None = key(
        "servos",
        "power_pin",
        "pointer, arm: senses the servos' supply; servos take 21 if it is free",
        examples=[_POWER_PINS[0]],
    )
    min_us: Pulse = key("servos", "min_us", "no pulse is ever shorter")
    max_us: Pulse = key("servos", "max_us", "no pulse is ever longer")
    speed_us_per_s: int = key("servos", "speed_us_per_s", "peak speed", ge=100, le=10_000)
    pegs_us: list[Pulse] = Field(default=[], max_length=3)
    levels_us: list[Pulse] = Field(default=[], max_length=MOST_ARM_DISKS)
    clear_us: Pulse | None = None
    grip_open_us: Pulse | None = None
    grip_closed_us: Pulse | None = None

    @property
    def used_pins(self) -> list[int]:
        return self.pins[: SERVO_COUNTS[self.kind]]

    def with_power_pin(self, taken: Container[int]) -> Self:
        """A copy with power_pin filled in. The default is GP21. If that pin is taken, a pointer
        gets no power_pin, and an arm gets another free pin.
        """
        pin = self.power_pin
        if self.kind == "none":
            pin = None
        elif pin is None:
            choices = _POWER_PINS if self.kind == "arm" else _POWER_PINS[:1]
            pin = next((choice for choice in choices if choice not in taken), None)
        # model_copy is not used, because it would record power_pin as set by the user's file even
        # when the value is only a default.
        return self.model_construct(self.model_fields_set, **dict(self) | {"power_pin": pin})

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
        given = {name: value for name in CALIBRATION_KEYS if (value := getattr(self, name))}
        for name, value in given.items():
            widths = value if isinstance(value, list) else [value]
            if not all(self.min_us <= width <= self.max_us for width in widths):
                raise ValueError(
                    f"servos.{name} must be within min_us and max_us, {self.min_us} to {self.max_us}"
                )
        if self.pegs_us and not (len(self.pegs_us) == 3 and in_order(self.pegs_us)):
            raise _bad_calibration("pegs_us", "needs three values, with B between A and C")
        if self.kind != "arm" or not given:
            return self
        if missing := [name for name in CALIBRATION_KEYS if name not in given]:
            raise _bad_calibration(missing[0], "is missing from the arm's calibration")
        if not in_order([*self.levels_us, given["clear_us"]]):
            raise _bad_calibration(
                "levels_us", "must rise level by level, with clear_us above them"
            )
        if self.grip_open_us == self.grip_closed_us:
            raise _bad_calibration("grip_open_us", "and grip_closed_us must differ")
        return self


def _bad_calibration(name: str, fault: str) -> SettingError:
    return SettingError(f"servos.{name} {fault}.", Run("calibrate"), field=f"servos.{name}")


def in_order(values: list[int]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))
