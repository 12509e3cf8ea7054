"""[clock]: the DS3231 that keeps time while the power is off."""

from typing import Annotated

from pydantic import Field

from hanoi.config.section import Pin, Section, key


class ClockSection(Section):
    rtc_pins: Annotated[list[Pin], Field(min_length=2, max_length=2)] | None = key(
        "clock", "rtc_pins", "SDA and SCL of a DS3231 clock module", examples=[[8, 9]]
    )
