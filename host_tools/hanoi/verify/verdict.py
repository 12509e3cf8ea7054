"""What was checked, what was not, and the first thing that was wrong."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from hanoi.puzzle.judge import Stage, WrongMoveError


class WrongBoardError(WrongMoveError):
    """A fault that belongs to no move, such as a shorted pin. `advice` says what to look at."""

    def __init__(
        self, stage: Stage, reason: str, expected: str, got: str, advice: str = ""
    ) -> None:
        super().__init__(0, expected, got, reason, "", stage)
        self.advice = advice

    def __str__(self) -> str:
        return f"Wrong: {self.reason}."


@dataclass
class Tally:
    """How much of a show was found right."""

    moves: int = 0  # forwards and back
    events: int = 0
    pictures: int = 0  # frames with every disk at rest, which are read back into towers
    frames: int = 0  # all frames, each of which is checked against the current limit
    arm_moves: int = 0
    pointer_moves: int = 0
    flights: int = 0  # frames in which a disk was in the air, above the right peg
    notes: int = 0  # sounds that ended on time


class Unchecked(NamedTuple):
    what: str
    command: str = ""  # the tool's command that does check it, if any


@dataclass
class Coverage:
    """What was checked besides moves and pictures. The keys are names such as "time"."""

    pins: set[int] = field(default_factory=set)  # those whose signal was captured and found right
    checked: dict[str, str] = field(default_factory=dict)  # each in words
    unchecked: dict[str, Unchecked] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # things that are odd, but not wrong

    def confirm(self, name: str, what: str) -> None:
        self.checked[name] = what
        self.unchecked.pop(name, None)

    def skip(self, name: str, what: str, command: str = "") -> None:
        if name not in self.checked:
            self.unchecked[name] = Unchecked(what, command)


@dataclass
class Verdict:
    moves: int = 0  # how many were found right: of the solver's stream, or else of the live show
    seconds: float = 0
    wrong: WrongMoveError | None = None
    rehearsed: Tally = field(default_factory=Tally)
    live: Tally = field(default_factory=Tally)
    coverage: Coverage = field(default_factory=Coverage)
    time: datetime = field(default_factory=lambda: datetime.now(UTC))  # when the check began
    serial: str | None = None  # the board's serial number
    build: str | None = None  # the checksum of its firmware's source
    # A timed check (`verify --live --for`) counts restarts and gaps in its record, and carries on.
    restarts: int = 0
    gaps: int = 0
    incomplete: str | None = None  # why there is no verdict, although nothing wrong was seen

    @property
    def ok(self) -> bool:
        return self.wrong is None and self.incomplete is None

    def __bool__(self) -> bool:
        return self.ok
