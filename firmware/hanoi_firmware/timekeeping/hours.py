"""Opening hours and closed dates, from the lists of numbers that the host wrote into the config."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section

_DAY_MIN = const(24 * 60)
_WEEK_MIN = const(7 * _DAY_MIN)
_MONDAY_TO_1970_MIN = const(3 * _DAY_MIN)  # Unix time starts on a Thursday
_MARCH_1968_TO_1970_DAYS = const(671)  # 1 March 1968 came just after a leap day
_FOUR_YEARS_DAYS = const(1461)


class Hours:
    def __init__(self, written: "Section") -> None:
        self.has_zone = bool(written["utc_offsets"])
        self._open_minutes: list[list[int]] = written["open_minutes"]
        self._utc_offsets: list[list[int]] = written["utc_offsets"]
        self._closed_days: list[list[int]] = written["closed_days"]
        self._closed_yearly: list[list[int]] = written["closed_yearly"]

    def utc_offset_min(self, unix_min: int) -> int:
        found = 0
        for from_min, offset_min in self._utc_offsets:
            if from_min > unix_min:
                break
            found = offset_min
        return found

    def closed_at(self, unix_min: int) -> bool:
        """An opening that runs past midnight belongs to the date on which it began."""
        local_min = unix_min + self.utc_offset_min(unix_min)
        for start, end in self._open_minutes:
            open_for_min = (local_min + _MONDAY_TO_1970_MIN - start) % _WEEK_MIN
            began_on = (local_min - open_for_min) // _DAY_MIN
            if open_for_min < end - start and not self._is_closed_date(began_on):
                return False
        return bool(self._open_minutes)

    def _is_closed_date(self, day: int) -> bool:
        """`day` is in days since 1970."""
        in_four_years = (day + _MARCH_1968_TO_1970_DAYS) % _FOUR_YEARS_DAYS
        since_march = in_four_years - 365 * min(in_four_years // 365, 3)
        return _is_within(day, self._closed_days) or _is_within(since_march, self._closed_yearly)


def _is_within(day: int, spans: list[list[int]]) -> bool:
    for first, last in spans:
        if first <= day <= last:
            return True
    return False
