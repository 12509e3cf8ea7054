"""The firmware's main objects, gathered in one place for the loop and the commands to use."""

from .modes.sleep import Sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core import Fields
    from .core.director import Director
    from .hardware import Hardware
    from .lights.display import Display
    from .preferences import Preferences
    from .saving.faults import Faults
    from .saving.saver import Saver
    from .timekeeping.timekeeper import Timekeeper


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
        self.director = director
        self.mover = director.mover
        self.display = display
        self.preferences = preferences
        self.sleep = director.find(Sleep)
        self.saver = saver
        self.faults = faults
        self.timekeeper: Timekeeper | None = None  # only with a clock module

    def report(self) -> "Fields":
        """The fields of the reply to `status`."""
        fields = self.director.report() + [("power", self.sleep.power())]
        fields += self.preferences.report()
        return fields + self.timekeeper.report() if self.timekeeper else fields
