"""One set of disks: their position, their picture and, if they are real, the arm."""

from .moves import NO_MOVE
from .scene import LANDED, Scene
from .solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..motion.arm import Arm


class Table:
    def __init__(self, arm: "Arm | None" = None) -> None:
        self.solver = Solver()
        self.scene = Scene(self.solver.pegs)
        self.arm = arm

    def ready(self) -> bool:
        """Whether a move may start. Light can be hurried; the arm cannot."""
        return self.arm is None or self.arm.ready()

    def at_rest(self) -> bool:
        return self.scene.move == NO_MOVE and self.ready()

    def redraw(self) -> None:
        """Show the solver's position, unless the arm is still on its way to it."""
        if not (self.arm and self.arm.carrying()):
            self.scene.show(self.solver.disks)

    def carry(self, move: int, leg_ms: int, progress: int = 0) -> None:
        """Act out a move that the solver's position already includes."""
        self.scene.show(self.solver.disks, move, progress)
        if self.arm:
            self.arm.carry(move, self.scene)
        else:
            self.scene.fly(LANDED, leg_ms)

    def start_from_here(self) -> None:
        """Real disks cannot jump back, so a new puzzle takes them to the other end."""
        solver = self.solver
        solver.start_here(0 if solver.pegs[solver.disks - 1] == 2 else 2)
        self.redraw()
