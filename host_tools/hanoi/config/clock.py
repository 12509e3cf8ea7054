"""[clock]: the DS3231 that keeps time while the power is off, and the opening hours."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from hanoi.config import hours
from hanoi.config.section import Pin, Section, key

_LONGEST_TEXT = 400


def _readable(value: Any) -> str | None:
    if value is not None:
        if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
            raise ValueError(
                f"clock.open must be up to {_LONGEST_TEXT} characters in quotes, {hours.EXAMPLE}"
            )
        hours.open_minutes(value)
    return value


class ClockSection(Section):
    rtc_pins: Annotated[list[Pin], Field(min_length=2, max_length=2)] | None = key(
        "clock", "rtc_pins", "SDA and SCL of a DS3231 clock module", examples=[[8, 9]]
    )
    open: Annotated[str | None, BeforeValidator(_readable)] = key(
        "clock", "open", "opening hours; dark at other times", examples=["09:00-17:00"]
    )

    def worked_out(self, now_s: int) -> dict[str, Any]:
        """The opening hours in the form that the board uses."""
        if not self.open:
            return {}
        return {
            "open_minutes": hours.open_minutes(self.open),
            "utc_offsets": hours.utc_offsets(now_s),
        }

    @model_validator(mode="after")
    def _hours_have_a_clock(self) -> Self:
        if self.open and not self.rtc_pins:
            raise ValueError("clock.open needs a DS3231 to tell the time. Set clock.rtc_pins")
        return self
