"""A puzzle as a command describes it, before it is set up on a table or in a solver."""

from . import RefusalError
from .counts import from_count
from .solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Rules


class Puzzle:
    def __init__(self, position: bytearray, target: int, rules: "Rules") -> None:
        """Raises RefusalError if there are too many disks to count their moves."""
        if len(position) > rules.most_disks:
            raise RefusalError(f"the {rules.name} rules take up to {rules.most_disks} disks")
        self.position = position
        self.target = target
        self.rules = rules

    def load(self, solver: Solver) -> None:
        solver.start(self.position, len(self.position), self.target, self.rules)

    def total(self) -> int:
        """The length of its solution, found without disturbing a solver that is in use."""
        solver = Solver()
        self.load(solver)
        return from_count(solver.total)
