"""What the checker is told, and what it answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hanoi.errors import Change, InputError, Problem
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS, PEGS, stacks_of
from hanoi.puzzle.rules import RULES, rules_named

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
    rules: str = CLASSIC

    def __post_init__(self) -> None:
        rules = rules_named(self.rules)
        object.__setattr__(self, "rules", rules.name)
        if self.disks is not None and not 1 <= self.disks <= MAX_DISKS:
            raise InputError(f"The number of disks is from 1 to {MAX_DISKS}.", Change("disks"))
        for option, position in ("position", self.position), ("goal", self.goal):
            if position and (set(position) - set(rules.pegs) or len(position) > MAX_DISKS):
                cause = f"A position is {rules.peg_list} for each disk, smallest first, like CCA."
                raise InputError(cause, Change(option))
            if position and len(position) != self.known_disks:
                cause = f"The {option} needs one letter for each of the {self.known_disks} disks."
                raise InputError(cause, Change(option))
        if self.source and self.position:
            raise InputError("The start is given twice.", Change("from", "", "Leave out {}."))
        if self.target and self.goal:
            raise InputError("The end is given twice.", Change("to", "", "Leave out {}."))
        if self.source and self.target and self.source.lower() == self.target.lower():
            raise InputError("The disks would start where they must end.", Change("to"))
        count, names = len(rules.pegs), self.pegs or rules.pegs
        if not len(names) == len({name.lower() for name in names if name}) == count:
            cause = f"The {count} pegs need {count} different names, with commas between them."
            raise InputError(cause, Change("pegs"))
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
    lines: tuple[int, int] | None = None  # of the first move that was read, and the last
    rules: str = CLASSIC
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
            "towers": stacks_of(self.position, RULES[self.rules].pegs),
            "lines": self.lines and list(self.lines),
            "assumed": list(self.assumed),
            "notes": list(self.notes),
        }
