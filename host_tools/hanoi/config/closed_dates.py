"""The dates on which an exhibit stays closed, from how people write them to numbers for the board."""

import re
from datetime import date
from typing import NamedTuple

EXAMPLE = 'like ["25 Dec", "2027-03-26", "31 Dec to 2 Jan"]'
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_DAY_AND_MONTH = re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)? ?(?P<month>[a-z]+)\.?")
_MONTH_AND_DAY = re.compile(r"(?P<month>[a-z]+)\.? ?(?P<day>\d\d?)(?:st|nd|rd|th)?")
_NUMBERS = re.compile(r"(?:(?P<year>\d{4})-)?(?P<month>\d\d?)-(?P<day>\d\d?)")
# The board counts a yearly date in days from 1 March. 29 February then comes last, so every other
# date has the same number in every year.
_YEAR_START, _LAST_DAY = date(1999, 3, 1), 365


class ClosedDays(NamedTuple):
    """Spans of days, each as its first and its last."""

    once: list[tuple[int, int]]  # in days since 1970
    yearly: list[tuple[int, int]]  # in days since 1 March


def closed_days(entries: list[str]) -> ClosedDays:
    """Each entry is a date, or two dates with "to" between them. Raises ValueError."""
    found = ClosedDays([], [])
    for entry in entries:
        ends = re.split(r" to | - | ?(?:–|—|\.\.) ?", " ".join(entry.lower().split()), maxsplit=1)
        (first, is_yearly), (last, ends_yearly) = _day(ends[0], entry), _day(ends[-1], entry)
        if is_yearly != ends_yearly:
            raise ValueError(f"clock.closed: give both dates of {entry!r} a year, or neither")
        if first <= last:
            (found.yearly if is_yearly else found.once).append((first, last))
        elif is_yearly and first - last > _LAST_DAY // 2:  # it runs through the end of February
            found.yearly.extend([(first, _LAST_DAY), (0, last)])
        else:
            raise ValueError(f"clock.closed: {entry!r} ends before it starts. Swap its dates")
    return found


def _day(text: str, entry: str) -> tuple[int, bool]:
    """The number of a day, and whether it comes every year."""
    words, _, year = text.rpartition(" ") if re.search(r" \d{4}$", text) else (text, "", "")
    words = words.rstrip(",")
    if match := _DAY_AND_MONTH.fullmatch(words) or _MONTH_AND_DAY.fullmatch(words):
        months = [n for n, name in enumerate(_MONTHS, 1) if name.startswith(match["month"])]
        month = months[0] if len(months) == 1 else 0
    elif match := _NUMBERS.fullmatch(text):
        year, month = match["year"], int(match["month"])
        if not year and month != int(match["day"]) <= 12:
            raise ValueError(
                f"clock.closed: in {entry!r}, either number could be the month. Name it, {EXAMPLE}"
            )
    else:
        raise ValueError(f"clock.closed cannot read {entry!r}. Write dates {EXAMPLE}")
    try:
        day = date(int(year or _YEAR_START.year + (month < 3)), month, int(match["day"]))
    except ValueError:
        raise ValueError(f"clock.closed: {entry!r} is not a date. Write dates {EXAMPLE}") from None
    return (day - (date(1970, 1, 1) if year else _YEAR_START)).days, not year
