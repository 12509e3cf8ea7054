"""Opening hours as people write them, and this computer's time zone, as numbers for the board."""

import re
import time
from bisect import bisect_left

EXAMPLE = 'like "09:00-17:00" or "tue-fri 09:00-17:00, sat 10:00-18:00"'
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_MIN = 24 * 60
_WEEK_MIN = 7 * _DAY_MIN
_ZONE_YEARS = 15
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
        if end == start or end < start < 13 * 60:  # 9:00-5:00 is more likely a day than a night
            raise ValueError(
                f"clock.open: {period!r} does not end after it starts. Write 24-hour times, "
                "like 17:00; a whole day is 00:00-24:00"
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


def utc_offsets(now_s: int) -> list[tuple[int, int]]:
    """From each Unix minute on, how many minutes local time is ahead of UTC. This takes the
    board through summer time, with no calendar of its own."""
    now = now_s // 60
    offsets = [(0, _offset_min(now))]
    for week in range(now, now + _ZONE_YEARS * 53 * _WEEK_MIN, _WEEK_MIN):
        before, after = offsets[-1][1], _offset_min(week + _WEEK_MIN)
        if after != before:
            minutes = range(week, week + _WEEK_MIN)
            change = bisect_left(minutes, True, key=lambda m, old=before: _offset_min(m) != old)
            offsets.append((week + change, after))
    return offsets


def _offset_min(unix_min: int) -> int:
    return time.localtime(unix_min * 60).tm_gmtoff // 60
