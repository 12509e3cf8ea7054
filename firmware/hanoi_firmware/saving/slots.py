"""Stores the saved record in two files, written alternately. If the newer file is damaged, the
older one still holds the previous record."""

from .record import Record, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Files
    from .faults import Faults

_NAMES = ("a.bin", "b.bin")


class Slots:
    def __init__(self, files: "Files", faults: "Faults") -> None:
        self.found_damage = False
        self._files = files
        self._faults = faults
        self._sequence = 0
        self._body = b""

    def load(self) -> Record | None:
        """The newest good record. A bad one is reported and renamed, never overwritten."""
        newest = None
        names = self._files.names()
        for name in _NAMES:
            record = self._read(name) if name in names else None
            if record and (newest is None or record.sequence > newest.sequence):
                newest = record
        if newest:
            self._sequence, self._body = newest.sequence, newest.body
        return newest

    def store(self, body: bytes) -> None:
        if body != self._body:
            sequence = self._sequence + 1
            self._files.write(_NAMES[sequence & 1], seal(body, sequence))
            self._sequence, self._body = sequence, body

    def _read(self, name: str) -> Record | None:
        try:
            data = self._files.read(name)
            # Power that fails during a file's very first write leaves it empty.
            return Record(data) if data else None
        except (ValueError, OSError) as problem:
            self.found_damage = True
            names = self._files.names()
            number = 1
            while f"damaged-{number}.bin" in names:
                number += 1
            self._files.rename(name, f"damaged-{number}.bin")
            cause = "cannot be read" if isinstance(problem, OSError) else problem
            self._faults.note(f"saved record {name} {cause}; kept as damaged-{number}.bin")
            return None
