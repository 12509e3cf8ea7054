"""A running verdict on what a board shows."""

from hanoi.puzzle import reference
from hanoi.puzzle.moves import Task


class Follower:
    """Compares each status with the reference. It sees only what it is shown: at a fast pace,
    positions pass between two looks. `verify` is what checks every move."""

    def __init__(self) -> None:
        self.checked = 0
        self.wrong: str | None = None
        self._last: tuple[str, ...] = ()

    def see(self, status: dict[str, str]) -> None:
        seen = tuple(status.get(key, "") for key in ("origin", "to", "move", "position"))
        if seen == self._last:
            return
        self._last = seen
        self.checked += 1
        # In a game any position is right, but the hint and the moves left still have to be.
        origin = status.get("origin", status["position"])
        made = int(status["move"]) if "origin" in status else 0
        before, after = reference.split(reference.gather(Task(origin, status["to"])), made)
        expected = {
            "position": reference.position_after(origin, before),
            "next": str(next(reference.moves_of(after), "none")),
            "left": str(reference.length(after)),
        }
        for key, value in expected.items():
            if status[key] != value and not self.wrong:
                self.wrong = f"after move {status['move']}, {key} is {status[key]}, not {value}"

    def verdict(self) -> str:
        if self.wrong:
            return f"Wrong: {self.wrong}."
        return f"Right: every position seen ({self.checked:,}) matches the reference solver."
