"""Opening hours, from how people write them to numbers for the board."""

import re

EXAMPLE = 'like "09:00-17:00" or "tue-fri 09:00-17:00, sat 10:00-18:00"'
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_MIN = 24 * 60
_TIME = r"([01]?\d|2[0-3]|24(?=[:.]00))[:.]([0-5]\d)"
_PERIOD = re.compile(rf"([a-z, -]*?):? ?{_TIME}-{_TIME}")


def open_minutes(hours: str) -> list[tuple[int, int]]:
    """When each opening starts and ends, in minutes from Monday 00:00. One that starts on Sunday
    may end after the week does. Raises ValueError."""
    text = re.sub(r" ?(?:[-–—]|\bto\b) ?", "-", " ".join(hours.lower().split()))
    spans, days = [], list(range(7))
    for period in re.split(r"(?<=\d)[,; ]+", text.rstrip(",; ")):
        if not (match := _PERIOD.fullmatch(period)):
            raise ValueError(f"clock.open cannot read {period!r}. Write 24-hour times, {EXAMPLE}")
        start, end = (int(match[n]) * 60 + int(match[n + 1]) for n in (2, 4))
        # Someone who writes 9:00-5:00 or 11:00-2:00 probably means the afternoon, so those are
        # refused. 11:00-02:00, with its leading zero, is taken to end at night.
        ends_at_night = end < 60 or (match[4].startswith("0") and end <= 4 * 60)
        if end == start or (end < start < 13 * 60 and not ends_at_night):
            raise ValueError(
                f"clock.open: {period!r} does not end after it starts. Write 24-hour times, "
                "like 17:00, or 02:00 for the night. A whole day is 00:00-24:00, and a morning "
                "opening that lasts beyond 04:00 is two periods"
            )
        end += _DAY_MIN * (end < start)
        days = [day for word in re.findall(r"[^, ]+", match[1]) for day in _days(word)] or days
        spans += [(day * _DAY_MIN + start, day * _DAY_MIN + end) for day in days]
    return sorted(set(spans))


def _days(text: str) -> list[int]:
    first, _, last = text.partition("-")
    start, end = _day(first), _day(last if "-" in text else first)
    return [(start + step) % 7 for step in range((end - start) % 7 + 1)]


def _day(word: str) -> int:
    found = [number for number, name in enumerate(_DAYS) if name.startswith(word)]
    if len(found) != 1:
        names = ", ".join(name[:3] for name in _DAYS)
        raise ValueError(f"clock.open: {word!r} is not a day. Use {names}")
    return found[0]
