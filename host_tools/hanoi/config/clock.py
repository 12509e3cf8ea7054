"""[clock]: the DS3231 that keeps time while the power is off, and when the exhibit is open."""

from datetime import date
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from hanoi.config import closed_dates, hours, zone
from hanoi.config.section import Pin, Section, key

_LONGEST_TEXT = 400
_MOST_CLOSED_DATES = 40


def _hours(value: Any) -> str | None:
    if value is not None:
        if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
            raise ValueError(
                f"clock.open must be up to {_LONGEST_TEXT} characters in quotes, {hours.EXAMPLE}"
            )
        hours.open_minutes(value)
    return value


def _dates(value: Any) -> list[str] | None:
    """Validate clock.closed, and return it as a list of strings. An entry may arrive as a `date`,
    which is how TOML reads an unquoted 2027-12-25. The value may also be a single string of dates
    separated by commas.
    """
    if value is None:
        return None
    given = value.split(",") if isinstance(value, str) else value
    given = given if isinstance(given, list) else [given]
    if len(given) > _MOST_CLOSED_DATES or not all(type(entry) in (str, date) for entry in given):
        raise ValueError(
            f"clock.closed must be a list of up to {_MOST_CLOSED_DATES} dates, {closed_dates.EXAMPLE}"
        )
    entries = [text for entry in given if (text := str(entry).strip())]
    closed_dates.closed_days(entries)
    return entries


def _zone(value: Any) -> str | None:
    return None if value is None else zone.zone_named(str(value)[:_LONGEST_TEXT])


class ClockSection(Section):
    rtc_pins: Annotated[list[Pin], Field(min_length=2, max_length=2)] | None = key(
        "clock", "rtc_pins", "SDA and SCL of a DS3231 clock module", examples=[[8, 9]]
    )
    open: Annotated[str | None, BeforeValidator(_hours)] = key(
        "clock", "open", "opening hours; dark at other times", examples=["09:00-17:00"]
    )
    closed: Annotated[list[str] | None, BeforeValidator(_dates)] = key(
        "clock", "closed", "dates on which it stays dark", examples=[["25 Dec", "1 Jan"]]
    )
    zone: Annotated[str | None, BeforeValidator(_zone)] = key(
        "clock",
        "zone",
        "time zone; else the board's, or else this computer's",
        examples=["Europe/Berlin"],
    )

    @property
    def has_hours(self) -> bool:
        """Whether the exhibit has opening hours or closed dates."""
        return bool(self.open or self.closed)

    def with_zone(self, name: str | None) -> Self:
        """A copy that has this time zone, unless it already names one. The copy does not count
        `zone` as a key that the user's file has set."""
        return self.model_construct(
            self.model_fields_set, **dict(self) | {"zone": self.zone or name}
        )

    def for_board(self, now_s: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """Two dicts: this section with its time zone filled in, and the zone, hours and closed
        dates converted to the numbers that the firmware reads.
        """
        name = self.zone or (zone.computer_zone() if self.has_hours else None)
        numbers: dict[str, Any] = {}
        if name or self.has_hours:
            numbers["utc_offsets"] = zone.utc_offsets(name, now_s)
        if self.has_hours:
            numbers["open_minutes"] = hours.open_minutes(self.open or "00:00-24:00")
            days = closed_dates.closed_days(self.closed or [])
            numbers["closed_days"], numbers["closed_yearly"] = days
        return self.model_dump() | {"zone": name}, numbers

    @model_validator(mode="after")
    def _hours_have_a_clock(self) -> Self:
        if self.has_hours and not self.rtc_pins:
            name = "open" if self.open else "closed"
            raise ValueError(f"clock.{name} needs a DS3231 to tell the time. Set clock.rtc_pins")
        return self
