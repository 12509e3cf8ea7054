"""A puzzle as a command names it, before any table holds it."""

from .counts import from_count
from .solver import Solver


class Puzzle:
    def __init__(self, position: bytearray, target: int) -> None:
        self.position = position
        self.target = target

    def load(self, solver: Solver) -> None:
        solver.start(self.position, len(self.position), self.target)

    def total(self) -> int:
        """The length of its solution, found without disturbing a solver that is in use."""
        solver = Solver()
        self.load(solver)
        return from_count(solver.total)
