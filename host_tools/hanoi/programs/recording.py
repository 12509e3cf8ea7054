"""What a program did when it ran with no board, and what that means for its verdict.

recorder.py makes a recording. The web page replays it, and sends it between workers as JSON.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from hanoi.programs.referee import Ending, Outcome, Referee
from hanoi.puzzle.moves import Task


class Step(NamedTuple):
    """One point in a run: a line is about to run, or has just made a move or printed a line."""

    line: int
    call: int  # the index of the call that is running
    printed: int  # how many characters have been printed so far


class Call(NamedTuple):
    parent: int  # -1 for the first, which is the program itself
    label: str  # like "solve(3, 'A', 'C', 'B')"
    size: int | None  # the first whole-number argument, which is usually the number of disks


class Action(NamedTuple):
    step: int
    line: int
    kind: str  # "setup", "move" or "refused"
    words: list[str]  # for "setup" a Task's fields, and otherwise the source and the target


@dataclass
class Recording:
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    printed: str = ""
    ending: Ending = Ending("finished")

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """The reverse of `json.dumps(vars(recording))`."""
        return cls(
            [Step(*step) for step in fields["steps"]],
            [Call(*call) for call in fields["calls"]],
            [Action(*action) for action in fields["actions"]],
            fields["printed"],
            Ending(*fields["ending"]),
        )

    def outcome(self, rules: str | None) -> Outcome:
        referee, ending = Referee(), self.ending
        for action in self.actions:
            if action.kind == "setup":
                referee.set_up(Task(*action.words))
            else:
                (referee.move if action.kind == "move" else referee.refuse)(*action.words)
            if referee.has_decided:
                ending = ending._replace(line=action.line)
                break
        return referee.outcome(ending, self.printed, rules)

    def failure(self) -> str:
        """For marking: how the program crashed or why it was stopped. It is "" if the program
        finished, or ended with an illegal move.
        """
        kind, line, error, _ = self.ending
        where = f" on line {line}" if line else ""
        if kind == "finished" or self._ends_in_illegal_move():
            return ""
        if kind == "endless":
            return f"it was stopped{where}, after {error}"
        return f"it crashed{where}: {error}"

    def _ends_in_illegal_move(self) -> bool:
        last_kinds = [action.kind for action in self.actions[-1:]]
        return self.ending.kind == "refused" and last_kinds == ["refused"]

    def move_list(self) -> str:
        """For marking: the moves made on the board, or else what the program printed."""
        if not self.actions:
            return self.printed
        tried = [action.words for action in self.actions if action.kind == "move"]
        if self._ends_in_illegal_move():
            tried.append(self.actions[-1].words)
        return "".join(f"{source}->{target}\n" for source, target in tried)
