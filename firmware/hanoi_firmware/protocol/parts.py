"""The parts of the firmware that a command can reach."""

from .announcer import Announcer
from .blocks import Stream
from .outbox import Outbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..bench import LoopProbe
    from ..core.director import Director
    from ..hardware import Hardware
    from ..lights.display import Display
    from ..saving.faults import Faults
    from ..saving.keeper import Keeper


class Parts:
    def __init__(
        self,
        hardware: "Hardware",
        director: "Director",
        display: "Display",
        keeper: "Keeper",
        faults: "Faults",
    ) -> None:
        self.settings = director.settings
        self.meter = hardware.meter
        self.director = director
        self.mover = director.mover
        self.display = display
        self.keeper = keeper
        self.faults = faults
        self.outbox = Outbox(hardware.port)
        self.stream = Stream(hardware.port)
        self.announcer = Announcer(director.events, self.outbox)
        self.probe: LoopProbe | None = None
