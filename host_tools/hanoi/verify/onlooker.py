"""A running verdict for a live view, which outlasts gaps and reconnections."""

from hanoi.errors import GapError
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.status import Status
from hanoi.puzzle import reference
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import Task
from hanoi.verify.live import Live
from hanoi.verify.verdict import Tally
from hanoi.verify.vigil import Vigil


class Onlooker:
    def __init__(self, once: bool = False) -> None:
        """With `once` it follows one solution or game, and `look` raises HanoiError if the board
        stands still."""
        self.tally = Tally()
        self.wrong: WrongMoveError | None = None
        self.gap: str | None = None  # why something went unseen
        self._kind = Vigil if once else Live
        self._live: Live | None = None

    @property
    def has_finished(self) -> bool:
        return isinstance(self._live, Vigil) and self._live.is_over

    def look(self, exchange: Exchange, status: Status) -> None:
        """Judge a status, and all that the board has put out since the last look."""
        if self.wrong or self.has_finished:
            return
        try:
            self._live = self._live or self._kind(exchange, exchange.config(), self.tally)
            self._live.catch_up()
            check_status(status)
        except WrongMoveError as wrong:
            self.wrong = wrong
        except GapError as gap:
            self.lose_sight(str(gap))

    def lose_sight(self, reason: str) -> None:
        if self._live:
            self.gap, self._live = self.gap or reason, None


def check_status(status: Status) -> None:
    """In a game any position is right, but the best move and the moves left still have to be."""
    origin, made = (status.origin, status.move) if status.origin else (status.position, 0)
    before, after = reference.split(reference.gather(Task(origin, status.to)), made)
    position = reference.position_after(origin, before)
    for name, got, expected in (
        ("position", status.position, position),
        ("next move", status.next, next(reference.moves_of(after), None)),
        ("count of moves left", status.left, reference.length(after)),
    ):
        if got != expected:
            reason = f"the board reports the wrong {name}"
            raise WrongMoveError(status.move + 1, str(expected), str(got), reason, position)
