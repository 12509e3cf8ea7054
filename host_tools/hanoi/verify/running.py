"""The verdict that `hanoi watch` keeps up to date. It goes on after a gap or a reconnection."""

from hanoi.errors import GapError
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.status import Status
from hanoi.puzzle import reference
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import Task
from hanoi.verify.live import LiveCheck
from hanoi.verify.verdict import Tally


class RunningVerdict:
    def __init__(self, once: bool = False) -> None:
        """With `once` it follows one solution or game, and `update` raises HanoiError if the board
        stands still."""
        self.tally = Tally()
        self.wrong: WrongMoveError | None = None
        self.gap: str | None = None  # why something went unseen
        self._once = once
        self._live: LiveCheck | None = None

    @property
    def has_finished(self) -> bool:
        return self._live is not None and self._live.is_over

    def update(self, exchange: Exchange, status: Status) -> None:
        """Judge a status, and all that the board has put out since the last update."""
        if self.wrong or self.has_finished:
            return
        try:
            if self._live is None:
                self._live = LiveCheck(exchange, exchange.config(), self.tally)
                if self._once:
                    self._live.stop_after(None)
            self._live.catch_up()
            check_status(status)
        except WrongMoveError as wrong:
            self.wrong = wrong
        except GapError as gap:
            self.note_gap(str(gap))

    def note_gap(self, reason: str) -> None:
        """Something went unseen. The next update starts a new journal."""
        if self._live:
            self.gap, self._live = self.gap or reason, None


def check_status(status: Status) -> None:
    """Check a status's position, next move and count of moves left against the reference solver.
    In a game the player chooses the position, so only the last two can be wrong."""
    origin, made = (status.origin, status.move) if status.origin else (status.position, 0)
    before, after = reference.split(reference.gather(Task(origin, status.to, status.rules)), made)
    position = reference.position_after(origin, before)
    for name, got, expected in (
        ("position", status.position, position),
        ("next move", status.next, next(reference.moves_of(after), None)),
        ("count of moves left", status.left, reference.length(after)),
    ):
        if got != expected:
            reason = f"the board reports the wrong {name}"
            raise WrongMoveError(status.move + 1, str(expected), str(got), reason, position)
