"""What was checked, and the first thing that was wrong."""

from dataclasses import dataclass, field

from hanoi.puzzle.judge import WrongMoveError


@dataclass
class Tally:
    """How much of a show was found right."""

    moves: int = 0  # forwards and back
    events: int = 0
    pictures: int = 0  # at rest, and so read back into towers
    frames: int = 0  # at rest or not, and held to the current limit
    arm_moves: int = 0


@dataclass(frozen=True)
class Verdict:
    moves: int  # how many were found right: of the solver's stream, or else of the live show
    seconds: float
    wrong: WrongMoveError | None = None
    rehearsed: Tally = field(default_factory=Tally)
    live: Tally = field(default_factory=Tally)

    @property
    def ok(self) -> bool:
        return self.wrong is None

    def __bool__(self) -> bool:
        return self.ok
