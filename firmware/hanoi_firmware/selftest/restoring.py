"""The reply to `restored`: where the board would be if it restarted now.

It reads the saved record into a second set of modes, as start-up does, and writes nothing.
"""

from ..core.director import Director
from ..core.mover import Mover
from ..modes import make_mode
from ..saving.faults import Faults
from ..saving.record import pack_body
from ..saving.saver import Saver
from ..saving.slots import Slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Mode
    from ..hardware import Files
    from ..parts import Parts


class _ReadOnly:
    """The board's files, except that what is written stays in memory. A real start-up renames a
    damaged record. This class only notes that the rename was asked for."""

    def __init__(self, files: "Files") -> None:
        self._files = files
        self.written: dict[str, bytes] = {}
        self.found_damage = False

    def names(self) -> list[str]:
        return self._files.names() + list(self.written)

    def read(self, name: str) -> bytes:
        return self.written[name] if name in self.written else self._files.read(name)

    def write(self, name: str, data: bytes) -> None:
        self.written[name] = data

    def rename(self, name: str, new_name: str) -> None:
        self.found_damage = True


def keeps_the_next_save(real_files: "Files") -> bool:
    """Whether the first save after a restart would be the one that a second restart loads."""
    files: Files = _ReadOnly(real_files)  # pyright: ignore[reportAssignmentType]
    faults, body = Faults(files), pack_body({b"?": b"trial"})
    slots = Slots(files, faults)
    slots.load()
    slots.store(body)
    newest = Slots(files, faults).load()
    return newest is not None and newest.body == body


def restore_a_copy(parts: "Parts") -> tuple[str, Director]:
    """Returns whether there is a good record ("yes", "none" or "damaged"), and the modes restored
    from it."""
    files, mover = _ReadOnly(parts.hardware.files), Mover()
    saver = Saver(files, Faults(files), mover)  # pyright: ignore[reportArgumentType]
    has_record = saver.has_section(Director.section)

    def make_restored_mode(name: str, director: Director) -> "Mode":
        mode = make_mode(name, director)
        saver.register(mode)
        return mode

    director = Director(parts.settings, mover, make_restored_mode)
    saver.register(director.rulebook)
    director.mode("show")
    saver.register(director)
    if "clock" in parts.director.names():
        director.mode("clock")
    record = "damaged" if files.found_damage else "yes" if has_record else "none"
    return record, director
