"""Follows what a board really puts out, as it happens."""

from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import JournalReader
from hanoi.verify.arm import ArmJudge
from hanoi.verify.follower import Follower
from hanoi.verify.verdict import Tally


class Live:
    """Starts the board's journal. Then `catch_up` is to be called many times a second."""

    def __init__(self, exchange: Exchange, config: Settings, tally: Tally) -> None:
        servos = config["servos"]
        arm = ArmJudge(servos) if servos["kind"] == "arm" else None
        self.follower = Follower(tally, config["leds"], arm)
        self.sends_events = exchange.ask("journal on").get("events") == "on"
        self._exchange = exchange
        self._journal = JournalReader(exchange, "journal")

    def catch_up(self) -> None:
        """Raises WrongMoveError at the first wrong thing, and GapError if any has been missed."""
        for entry in self._journal.read():
            self.follower.take(entry)
