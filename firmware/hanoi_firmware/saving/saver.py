"""Decides when to write the saved record. Each part of the firmware that is registered here packs
its own section of it."""

from micropython import const

from ..core.events import WON
from .record import pack_body
from .slots import Slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..core.mover import Mover
    from ..hardware import Files
    from .faults import Faults

    class Part(Protocol):
        section: bytes  # its letter in the record; empty if it saves nothing

        def save(self) -> bytes: ...

        def restore(self, data: bytes) -> None:
            """Called once. `data` is empty if nothing was saved."""


PERIOD_MS = const(55_000)
# Flash wears out with writing, so saves are rationed. An allowance grows by one each millisecond,
# up to a cap, and each save spends this much of it.
SAVE_COST_MS = const(2900)
_MOST_ALLOWANCE_MS = const(20 * SAVE_COST_MS)
_SOON_MS = const(1000)


class Saver:
    def __init__(self, files: "Files", faults: "Faults", mover: "Mover") -> None:
        self._slots = Slots(files, faults)
        record = self._slots.load()
        self._sections = record.sections if record else {}
        self._parts: list[Part] = []
        self._faults = faults
        self._mover = mover
        self._wait_ms = PERIOD_MS
        self._allowance_ms = _MOST_ALLOWANCE_MS
        self._failing = False
        self.register(mover)
        if self._slots.found_damage:
            mover.record_was_damaged()
            # Save now. Otherwise the next start would find only the older record, and not know of
            # the damage.
            self.save()

    def register(self, part: "Part") -> None:
        """Restore a part from its saved section, and include it in every later save."""
        part.restore(self._sections.get(part.section, b""))
        if part.section:
            self._parts.append(part)

    def has_section(self, section: bytes) -> bool:
        return bool(self._sections.get(section))

    def save_soon(self) -> None:
        self._wait_ms = min(self._wait_ms, _SOON_MS)

    def on_event(self, kind: int, value: int) -> None:
        if kind == WON:
            self.save_soon()

    def due(self, elapsed_ms: int) -> bool:
        self._wait_ms = max(self._wait_ms - elapsed_ms, 0)
        self._allowance_ms = min(self._allowance_ms + elapsed_ms, _MOST_ALLOWANCE_MS)
        if self._mover.must_save_now() and not self._failing:
            # This save does not wait for the allowance. If it overdraws it, later saves wait
            # longer.
            return True
        wanted = self._wait_ms == 0 or self._mover.needs_save()
        return wanted and self._allowance_ms >= SAVE_COST_MS

    def pack(self) -> bytes:
        """The body of a record of the present state. A saved section that no part has registered is
        copied into it unchanged."""
        for part in self._parts:
            self._sections[part.section] = part.save()
        return pack_body(self._sections)

    def save(self) -> None:
        """Write the record now, unless it is unchanged. This allocates."""
        self._wait_ms = PERIOD_MS
        self._allowance_ms -= SAVE_COST_MS
        try:
            self._slots.store(self.pack())
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._faults.note(f"cannot save progress ({error}); is the flash full?")
            self._failing = True
        self._mover.saved(not self._failing)
