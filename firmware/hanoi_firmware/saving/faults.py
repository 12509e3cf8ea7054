"""The last few things that went wrong, kept for `hanoi doctor`."""

from micropython import const

from .. import FAULT_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Files

_MOST_LINES = const(6)
_LONGEST_LINE = const(240)


class Faults:
    def __init__(self, files: "Files") -> None:
        self._files = files
        self._unsaved: list[str] | None = None

    def lines(self) -> list[str]:
        if self._unsaved is not None:
            return self._unsaved
        try:
            return [line for line in self._files.read(FAULT_FILE).decode().split("\n") if line]
        except (OSError, UnicodeError):
            return []

    def note(self, text: str) -> None:
        lines = self.lines() + [" ".join(text.split())[-_LONGEST_LINE:]]
        self._store(lines[-_MOST_LINES:])

    def clear(self) -> None:
        self._store([])

    def _store(self, lines: list[str]) -> None:
        try:
            self._files.write(FAULT_FILE, "\n".join(lines).encode())
            self._unsaved = None
        except OSError:
            # The flash may be full. Then the list is kept in RAM, so that this fault can still be
            # reported.
            self._unsaved = lines
