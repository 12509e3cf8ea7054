"""Opening hours, from the lists that the host worked out when it wrote the config."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section

_WEEK_MIN = const(7 * 24 * 60)
_MONDAY_TO_1970_MIN = const(3 * 24 * 60)  # Unix time starts on a Thursday


class Hours:
    def __init__(self, written: "Section") -> None:
        self.are_set = bool(written["open_minutes"])
        self._open_minutes: list[list[int]] = written["open_minutes"]
        self._utc_offsets: list[list[int]] = written["utc_offsets"]

    def utc_offset_min(self, unix_min: int) -> int:
        found = 0
        for from_min, offset_min in self._utc_offsets:
            if from_min > unix_min:
                break
            found = offset_min
        return found

    def closed_at(self, unix_min: int) -> bool:
        minute = unix_min + self.utc_offset_min(unix_min) + _MONDAY_TO_1970_MIN
        for start, end in self._open_minutes:
            if (minute - start) % _WEEK_MIN < end - start:
                return False
        return self.are_set
