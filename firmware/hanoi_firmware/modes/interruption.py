"""The base class of modes that take over the LEDs for a while, such as the menu and sleep. The mode
that was on view is kept unchanged, as the "underlying" mode, and comes back afterwards."""

from ..core.director import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director


class Interruption(Mode):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        # Adding an attribute allocates, which the loop may not do. So all that `begin` sets is
        # created here.
        self._underlying: Mode = self
        self.name = ""
        self.table = director.mode("show").table

    def begin(self) -> None:
        self._underlying = underlying = self.director.current.underlying()
        self.name = underlying.name
        self._choose_table(underlying)
        self.director.activate(self)

    def underlying(self) -> Mode:
        return self._underlying

    def command_target(self) -> Mode:
        return self._underlying.command_target()

    def report(self) -> "Fields":
        return self._underlying.report()

    def holds(self) -> int:
        return self._underlying.holds()

    def time_out(self) -> None:
        self.director.switch_to(self._underlying)

    def _choose_table(self, underlying: Mode) -> None:
        self.table = underlying.table
