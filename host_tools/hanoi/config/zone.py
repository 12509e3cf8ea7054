"""Time zones. The board has no calendar, so it is given a zone as a list of offsets from UTC."""

import time
import zoneinfo
from bisect import bisect_left
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache

_WEEK_MIN = 7 * 24 * 60
_YEARS_AHEAD = 15


def zone_named(text: str) -> str:
    """A zone's IANA name, such as Europe/Berlin, from any letter case. Raises ValueError."""
    names, wanted = _names_by_lower_case(), "_".join(text.lower().split())
    if wanted in names:
        return names[wanted]
    # Only zones named after places are suggested. Abbreviations that look alike, such as EST and
    # CEST, can be hours apart.
    places = {
        name.rpartition("/")[2]: name
        for name in sorted(names)
        if "/" in name and not name.startswith("etc/")
    }
    nearest = get_close_matches(wanted.rpartition("/")[2], places, 1, cutoff=0.8)
    example = names[places[nearest[0]]] if nearest else "Europe/Berlin"
    raise ValueError(
        f"clock.zone: {text!r} is not a time zone. "
        f'Use a name like "{example}", of a large city that keeps your time'
    )


def computer_zone() -> str | None:
    """The IANA name of this computer's zone, or None if it is set up without one."""
    import tzlocal

    try:
        tzlocal.reload_localzone()
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError):
        return None
    now_s = int(time.time())
    return name if name and utc_offsets(name, now_s) == utc_offsets(None, now_s) else None


def utc_offsets(zone: str | None, now_s: int) -> list[tuple[int, int]]:
    """The zone's offsets from UTC for the coming years, so that the board can follow summer time.

    Each item is the minute, counted from 1970, at which an offset starts, and that offset in
    minutes. A `zone` of None means this computer's zone.

    This takes the board through the changes to and from summer time. None is this computer's zone.
    """
    rules = zoneinfo.ZoneInfo(zone) if zone else None

    def offset_min(unix_min: int) -> int:
        offset = datetime.fromtimestamp(unix_min * 60, UTC).astimezone(rules).utcoffset()
        return int(offset.total_seconds()) // 60 if offset else 0

    now = now_s // 60
    offsets = [(0, offset_min(now))]
    for week in range(now, now + _YEARS_AHEAD * 53 * _WEEK_MIN, _WEEK_MIN):
        before, after = offsets[-1][1], offset_min(week + _WEEK_MIN)
        if after != before:
            minutes = range(week, week + _WEEK_MIN)
            change = bisect_left(minutes, True, key=lambda m, old=before: offset_min(m) != old)
            offsets.append((week + change, after))
    return offsets


@cache
def _names_by_lower_case() -> dict[str, str]:
    # Some systems list their own setting as "localtime", which would differ on the next computer.
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}
