"""Judges what a board really puts out, as it happens."""

from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import JournalReader
from hanoi.verify.follower import Follower
from hanoi.verify.goal import Goal
from hanoi.verify.verdict import Tally


class LiveCheck:
    """Starts the board's journal. Call `catch_up` often, before the journal fills."""

    def __init__(self, exchange: Exchange, config: Settings, tally: Tally) -> None:
        self.follower = Follower(tally, config)
        self.is_over = False  # whether the goal has been reached
        self._sends_events = exchange.ask("journal on")["events"] == "on"
        self._exchange = exchange
        self._config = config
        self._journal = JournalReader(exchange)
        self._goal: Goal | None = None

    def stop_after(self, count: int | None) -> None:
        """End after `count` moves or, if that is None, with the solution or game under way."""
        idle_s = self._config["puzzle"]["idle_s"]
        self._goal = Goal(self._exchange, self.follower, count, idle_s, self._sends_events)

    def catch_up(self) -> None:
        """Judge all that is new in the journal.

        Raises WrongMoveError at the first wrong thing, and GapError if anything went unseen.
        With a goal, it raises HanoiError if the board stands still.
        """
        goal = self._goal
        for entry in self._journal.read_live():
            is_past_the_goal = goal is not None and goal.comes_before(entry)
            if not is_past_the_goal:
                self.follower.take(entry)
            if goal and (is_past_the_goal or goal.is_reached()):
                goal.check_that_events_arrived()
                self.is_over = True
                return
        if goal:
            goal.check_that_the_board_moves()
