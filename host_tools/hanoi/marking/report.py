"""What the checker is told, and what it answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hanoi.errors import InputError, Problem
from hanoi.puzzle.moves import MAX_DISKS, PEGS, stacks_of

Verdict = Literal["shortest", "illegal", "unfinished", "wasteful", "none"]
MOST_REPLAYED = 4096


@dataclass(frozen=True)
class Given:
    """The options of `hanoi check`. What is not given is worked out from the list."""

    disks: int | None = None
    source: str | None = None
    target: str | None = None
    position: str | None = None
    goal: str | None = None
    pegs: Sequence[str] | None = None
    patterns: Sequence[str] = ()

    def __post_init__(self) -> None:
        positions = [position for position in (self.position, self.goal) if position]
        if self.disks is not None and not 1 <= self.disks <= MAX_DISKS:
            raise InputError(f"--disks must be from 1 to {MAX_DISKS}.")
        if any(set(position) - set(PEGS) or len(position) > MAX_DISKS for position in positions):
            raise InputError("A position is A, B or C for each disk, smallest first, like CCA.")
        if any(len(position) != self.known_disks for position in positions):
            raise InputError("--disks, --position and --goal disagree about the number of disks.")
        if (self.source and self.position) or (self.target and self.goal):
            raise InputError("Give --from or --position, and --to or --goal; not both of a pair.")
        if self.source and self.target and self.source.lower() == self.target.lower():
            raise InputError("The disks would start where they must end. Change --from or --to.")
        if self.pegs and not len(self.pegs) == len({peg.lower() for peg in self.pegs if peg}) == 3:
            raise InputError("--pegs needs three different names, like left,middle,right.")
        if isinstance(self.patterns, str):
            raise InputError("Give the patterns as a list, even if there is only one.")

    @property
    def known_disks(self) -> int | None:
        return self.disks or len(self.position or self.goal or "") or None


class Step(NamedTuple):
    """A move of the list. Its pegs are A, B or C, whatever the list calls them."""

    line: int
    disk: int  # the one on top of the source, counted from the smallest; 0 if that peg is empty
    source: str
    target: str


@dataclass(frozen=True)
class Report:
    """With the verdict "none", the message gives the cause, and the fields after `line` are empty."""

    verdict: Verdict
    message: str
    name: str = ""
    line: int | None = None  # of the illegal move, or of what could not be read
    mistake: str = ""  # in a few words, like "it ends on B, not C"
    moves: int = 0
    start: str = ""  # positions: a peg for each disk, smallest first
    goal: str = ""
    position: str = ""  # at the end, or before the illegal move
    peg_names: tuple[str, ...] = tuple(PEGS)  # the list's own names for A, B and C
    assumed: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what is worth telling, but does not change the verdict
    replay: tuple[Step, ...] = ()  # the legal moves from `start`, up to MOST_REPLAYED of them
    illegal: Step | None = None
    named_disk: int = 0  # the disk that the illegal line names, if that is its mistake
    problem: Problem | None = None  # with no verdict: the message, as a cause and a remedy
    # Call this for all the legal moves, however many there are.
    steps: Callable[[], Iterable[Step]] = field(default=tuple, compare=False, repr=False)

    @classmethod
    def refusal(cls, problem: Problem, name: str = "", line: int | None = None) -> "Report":
        return cls("none", str(problem), name, line, problem=problem)

    @property
    def ok(self) -> bool:
        return self.verdict == "shortest"

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def result(self) -> str:
        return "right" if self.ok else "no verdict" if self.verdict == "none" else "wrong"

    @property
    def exit_status(self) -> int:
        return 0 if self.ok else 2 if self.verdict == "none" else 1

    def facts(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "file": self.name,
            "ok": self.ok,
            "disks": self.disks,
            "moves": self.moves,
            "verdict": self.verdict,
            "message": self.message,
            "mistake": self.mistake,
            "error": self.message if self.verdict == "none" else "",
            "line": self.line,
            "towers": stacks_of(self.position),
            "assumed": list(self.assumed),
            "notes": list(self.notes),
        }
