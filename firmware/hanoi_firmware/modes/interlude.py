"""A mode that stands in front of another for a while, and then hands the view back unharmed."""

from ..core.director import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director


class Interlude(Mode):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        # The loop cannot add an attribute, so all that `begin` sets must exist by now.
        self._behind: Mode = self
        self.name = ""
        self.table = director.table()

    def begin(self) -> None:
        self._behind = behind = self.director.current.behind()
        self.name = behind.name
        self._choose_table(behind)
        self.director.attend(self)

    def behind(self) -> Mode:
        return self._behind

    def steered(self) -> Mode:
        return self._behind.steered()

    def report(self) -> "Fields":
        return self._behind.report()

    def time_out(self) -> None:
        self.director.visit(self._behind)

    def _choose_table(self, behind: Mode) -> None:
        self.table = behind.table
