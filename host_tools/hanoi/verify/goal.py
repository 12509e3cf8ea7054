"""Decides when to stop following a board: after enough moves, or once it has stopped moving."""

from hanoi.errors import GapError, HanoiError, Run
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.journal import Entry, is_a_move
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import counted
from hanoi.verify.follower import Follower

_GRACE_S = 10  # longer than any celebration
_MOVES_IN_PLACE_OF_A_GAME = 3
_EVENTS_TO_EXPECT_ONE = 5


class Goal:
    """The goal is `count` moves or, if that is None, the end of the solution or game under way."""

    def __init__(
        self,
        exchange: Exchange,
        follower: Follower,
        count: int | None,
        idle_s: int,
        sends_events: bool,
    ) -> None:
        self._exchange = exchange
        self._follower = follower
        self._count = count
        self._idle_s = idle_s
        self._sends_events = sends_events
        self._events_heard_before = exchange.events_heard
        self._was_in_game = False
        self._grace_s = max(_GRACE_S, exchange.timeout_s)
        self._restart_waiting()

    def comes_before(self, entry: Entry) -> bool:
        """Whether this entry is a move beyond the goal, which need not be judged.

        At a fast pace, a move starts before the previous move's disk has landed on the LEDs. But an
        arm must finish each move first, so a move that starts while it still carries a disk is
        judged.
        """
        follower = self._follower
        return follower.tally.moves == self._count and is_a_move(entry) and not follower.carrying

    def is_reached(self) -> bool:
        """Ask this after each entry that the follower has taken."""
        follower = self._follower
        if self._count is None and self._was_in_game and not follower.in_game:
            # The game was given up, and what follows it may be a clock, which never ends.
            self._count = follower.tally.moves or _MOVES_IN_PLACE_OF_A_GAME
        self._was_in_game = follower.in_game
        if self._count is None:
            return follower.has_seen_an_ending
        return follower.tally.moves == self._count and follower.settled

    def check_that_events_arrived(self) -> None:
        """Raise GapError if none of the journal's events came over the serial port. Losing some is
        allowed, since the journal holds them all.
        """
        events = self._follower.tally.events
        is_silent = self._exchange.events_heard == self._events_heard_before
        if self._sends_events and is_silent and events >= _EVENTS_TO_EXPECT_ONE:
            raise GapError(
                "None of the board's events came over its serial port, though its journal has "
                f"{events:,}.",
                Run("flash", "Check the cable, then {}."),
            )

    def check_that_the_board_moves(self) -> None:
        """Raise HanoiError if the board has done nothing for longer than its pace explains. To save
        requests, it is asked for its pace only once it seems slow.
        """
        if self._follower.activity != self._activity:
            self._restart_waiting()
        waited_s = self._exchange.link.now_s() - self._waiting_since_s
        if waited_s > self._longest_wait_s:
            status = Status.read(self._exchange.ask("status"))
            self._longest_wait_s = self._grace_s + self._usual_wait_s(status)
            if waited_s > self._longest_wait_s:
                raise self._standing_still(status)

    def _restart_waiting(self) -> None:
        self._activity = self._follower.activity
        self._waiting_since_s = self._exchange.link.now_s()
        self._longest_wait_s = self._grace_s

    def _usual_wait_s(self, status: Status) -> float:
        if status.state == "paused" or status.why:
            return 0
        return self._idle_s if status.move_ms is None else status.move_ms / 1000

    def _standing_still(self, status: Status) -> HanoiError:
        remedy = Run("doctor")
        if status.why or status.power != "on":
            remedy = Run("status", "To see why, {}.")
        elif status.state == "paused":
            remedy = Run("send run", "It is paused; to start it, {}.")
        elif status.mode == "play":
            remedy = Run("send mode show", "It waits for a player; to start the show, {}.")
        elif status.mode == "script":
            remedy = Run("send leave", "It waits for a program's moves; to end that, {}.")
        elif self._follower.covered:
            remedy = Run("send test off", "It is testing its wiring; to end that, {}.")
        elif not status.move + status.left:
            remedy = Run("send new 4", "Its puzzle is already solved; to start another, {}.")
        moves = counted(self._follower.tally.moves, "move")
        return HanoiError(f"The board stands still, after {moves}.", remedy)
