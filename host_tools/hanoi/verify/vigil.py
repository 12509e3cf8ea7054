"""Follows a board up to a goal, and gives up on one that will not get there."""

from hanoi.errors import GapError, HanoiError
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import Entry, is_a_move
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import counted
from hanoi.verify.live import Live
from hanoi.verify.verdict import Tally

_GRACE_S = 10  # longer than any celebration
_MOVES_IN_PLACE_OF_A_GAME = 3
_EVENTS_TO_EXPECT_ONE = 5


class Vigil(Live):
    """The goal is `count` moves or, if that is None, the end of the solution or game under way."""

    def __init__(
        self, exchange: Exchange, config: Settings, tally: Tally, count: int | None = None
    ) -> None:
        super().__init__(exchange, config, tally)
        self.is_over = False
        self._count = count
        self._heard_before = exchange.events_heard
        self._idle_s: int = config["puzzle"]["idle_s"]
        self._grace_s = max(_GRACE_S, exchange.timeout_s)
        self._restart_waiting()

    def catch_up(self) -> None:
        """Also raises HanoiError if the board stands still."""
        for entry in self._journal.read():
            if not self._is_past_the_goal(entry):
                self._take(entry)
                if not self._is_at_the_goal():
                    continue
            self._check_that_events_arrive()
            self.is_over = True
            return
        self._check_that_it_moves()

    def _take(self, entry: Entry) -> None:
        follower = self.follower
        was_in_game, signs_of_life = follower.in_game, follower.signs_of_life
        follower.take(entry)
        if follower.signs_of_life != signs_of_life:
            self._restart_waiting()
        if self._count is None and was_in_game and not follower.in_game:
            # The game was given up, and what follows it may be a clock, which never ends.
            self._count = follower.tally.moves or _MOVES_IN_PLACE_OF_A_GAME

    def _is_at_the_goal(self) -> bool:
        if self._count is None:
            return self.follower.has_seen_an_ending
        return self.follower.tally.moves == self._count and self.follower.settled

    def _is_past_the_goal(self, entry: Entry) -> bool:
        """At a fast pace the next move comes before the last has settled. An arm may not do that."""
        follower = self.follower
        return follower.tally.moves == self._count and is_a_move(entry) and not follower.carrying

    def _check_that_events_arrive(self) -> None:
        """The port may drop a line, and the journal makes up for that; but it may not drop all."""
        events = self.follower.tally.events
        is_silent = self._exchange.events_heard == self._heard_before
        if self.sends_events and is_silent and events >= _EVENTS_TO_EXPECT_ONE:
            raise GapError(
                "None of the board's events came over its serial port, though its journal has "
                f"{events:,}. Check the cable, then run `hanoi flash`."
            )

    def _restart_waiting(self) -> None:
        self._waiting_since_s = self._exchange.link.now_s()
        self._patience_s = self._grace_s

    def _check_that_it_moves(self) -> None:
        """The board is asked how long it may take only once it seems slow."""
        waited_s = self._exchange.link.now_s() - self._waiting_since_s
        if waited_s > self._patience_s:
            status = Status.read(self._exchange.ask("status"))
            self._patience_s = self._grace_s + self._usual_wait_s(status)
            if waited_s > self._patience_s:
                raise self._standing_still(status)

    def _usual_wait_s(self, status: Status) -> float:
        if status.state == "paused" or status.why:
            return 0
        return self._idle_s if status.move_ms is None else status.move_ms / 1000

    def _standing_still(self, status: Status) -> HanoiError:
        cause = "Run `hanoi doctor`."
        if status.why or status.power not in (None, "on"):
            cause = "`hanoi status` says why."
        elif status.state == "paused":
            cause = "It is paused; `hanoi send run` starts it."
        elif status.mode == "play":
            cause = "It waits for a player; `hanoi send mode show` starts the show."
        elif self.follower.covered:
            cause = "It is testing its wiring; `hanoi send test off` ends that."
        elif not status.move + status.left:
            cause = "Its puzzle is already solved; `hanoi send new 4` starts another."
        moves = counted(self.follower.tally.moves, "move")
        return HanoiError(f"The board stands still, after {moves}. {cause}")
