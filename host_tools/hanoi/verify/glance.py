"""A short look at the real outputs, since a rehearsal cannot show that they are being run at all."""

from hanoi.errors import GapError, HanoiError
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import Frame
from hanoi.protocol.status import Status
from hanoi.verify.live import Live
from hanoi.verify.verdict import Tally

_POLL_S = 0.05
_LATEST_S = 0.3  # how late a move may be on a board that is busy rehearsing


class Glance(Live):
    """Begin it, do other work while the board keeps its journal, and then `finish`."""

    def __init__(self, exchange: Exchange, config: Settings, tally: Tally) -> None:
        super().__init__(exchange, config, tally)
        self._began_s = exchange.link.now_s()
        self._happenings = -1  # a journal opens with the position

    def finish(self, duration_s: float) -> bool:
        """Look until `duration_s` after the beginning. False if the board was too fast to follow;
        the tally counts only what was seen."""
        link, is_last = self._exchange.link, False
        while not is_last:
            left_s = self._began_s + duration_s - link.now_s()
            is_last = left_s <= _POLL_S
            self._exchange.listen(min(left_s, _POLL_S))
            try:
                self.catch_up()
            except GapError:
                return False
        if not self._happenings and self._was_due_to_move(duration_s):
            raise HanoiError(
                "The board says that its show is running, but it has made no move. "
                "Run `hanoi doctor`."
            )
        return True

    def catch_up(self) -> None:
        for entry in self._journal.read():
            self.follower.take(entry)
            self._happenings += not isinstance(entry, Frame)

    def _was_due_to_move(self, within_s: float) -> bool:
        """Servos may hold a show up, and so may whatever covers it."""
        follower = self.follower
        if within_s < _LATEST_S or follower.covered or follower.solved():
            return False
        status = Status.read(self._exchange.ask("status"))
        is_running = (status.mode, status.state) == ("show", "running") and not status.servos
        return is_running and (status.move_ms or 0) / 1000 + _LATEST_S <= within_s
