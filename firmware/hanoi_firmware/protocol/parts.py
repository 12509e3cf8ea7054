"""The parts of the firmware that a command can reach."""

from ..modes.sleep import Sleep
from .announcer import Announcer
from .blocks import Stream
from .outbox import Outbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..bench import LoopProbe
    from ..core import Fields
    from ..core.director import Director
    from ..hardware import Hardware
    from ..lights.display import Display
    from ..preferences import Preferences
    from ..saving.faults import Faults
    from ..saving.saver import Saver
    from ..timekeeping.timekeeper import Timekeeper
    from .journal import Journal
    from .rehearsal import Rehearsal


class Parts:
    def __init__(
        self,
        hardware: "Hardware",
        director: "Director",
        display: "Display",
        preferences: "Preferences",
        saver: "Saver",
        faults: "Faults",
    ) -> None:
        self.settings = director.settings
        self.hardware = hardware
        self.meter = hardware.meter
        self.director = director
        self.mover = director.mover
        self.display = display
        self.preferences = preferences
        self.sleep = director.find(Sleep)
        self.saver = saver
        self.faults = faults
        self.outbox = Outbox(hardware.port)
        self.stream = Stream(hardware.port)
        self.announcer = Announcer(director.events)
        self.announcer.readers.append(self.outbox)
        self.journal: Journal | None = None
        self.rehearsal: Rehearsal | None = None
        self.wires_copy: bytes | bytearray = b""
        self.probe: LoopProbe | None = None
        self.timekeeper: Timekeeper | None = None

    def keep_journal(self, journal: "Journal | None") -> None:
        listeners, readers = self.director.events.listeners, self.announcer.readers
        if self.journal:
            listeners.remove(self.journal)
            readers.remove(self.journal)
        if journal:
            listeners.append(journal)
            readers.append(journal)
        self.journal = journal

    def give_back_memory(self) -> None:
        """End what is kept only for a host to read."""
        self.keep_journal(None)
        self.rehearsal = None
        self.wires_copy = b""

    def report(self) -> "Fields":
        fields = self.director.report() + [("power", self.sleep.power())]
        fields += self.preferences.report()
        return fields + self.timekeeper.report() if self.timekeeper else fields
