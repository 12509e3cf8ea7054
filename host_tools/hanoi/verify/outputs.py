"""Judges a running board's real outputs: its journal, its pins and how well it keeps time."""

import math
from collections.abc import Callable

from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.health import Health
from hanoi.verify.live import LiveCheck
from hanoi.verify.pins import PinCheck
from hanoi.verify.pins.faults import PinUses
from hanoi.verify.rehearsal import has_many_leds, is_short_of_memory
from hanoi.verify.timing import TimeCheck
from hanoi.verify.verdict import Coverage, Verdict, WrongBoardError

_SHORTEST_POLL_S, _LONGEST_POLL_S = 0.04, 0.2
_CHECK_EVERY_S = 2
_CAPTURE_EVERY_S = 600
_WATCHDOG_MARGIN_MS = 100
_POINTER_STARTS_MS = 600  # the pointer's pulses start at most this long after a move
_POINTER_STAYS_ON_MS = 2000  # the pointer's pulses go on for at least this long after a move


class OutputsCheck:
    """The board records in the background. Call `live.catch_up` before its journal fills,
    `update` every few seconds, and `finish` at the end."""

    def __init__(
        self,
        exchange: Exchange,
        config: Settings,
        verdict: Verdict,
        pins: bool,
        one_at_a_time: bool = False,
    ) -> None:
        """With `one_at_a_time` the pins are done first, so that the board needs less memory."""
        self._exchange, self._config, self._verdict = exchange, config, verdict
        self._pins = PinCheck(exchange, config, verdict.coverage) if pins else None
        if not pins:
            verdict.coverage.skip("pins", "the pins")
        if self._pins and (one_at_a_time or is_short_of_memory(config)):
            self._pins.finish(buzzer_sounds=config["sound"]["pin"] is not None)
            self._pins = None
            exchange.ask("journal off")
        self.time = TimeCheck(exchange, verdict.coverage, not has_many_leds(config["leds"]))
        self._captured_s = self._updated_s = exchange.link.now_s()
        self.restart_journal()

    def restart_journal(self) -> None:
        tally = self._verdict.live
        self.live = LiveCheck(self._exchange, self._config, tally)
        self._moves_before, self._notes_before = tally.moves, tally.notes
        self._earlier = self.time.latest

    def follow(self, is_over: Callable[[], bool], on_moves: Callable[[int], None] | None) -> None:
        """Keep up with the board until `is_over`, or until `live` has reached its goal."""
        tally = self._verdict.live
        while not (self.live.is_over or is_over()):
            # Each request costs the board about a frame, so it is asked only twice a move.
            half_move_s = (self.time.latest.status.move_ms or math.inf) / 2000
            self._exchange.listen(min(max(half_move_s, _SHORTEST_POLL_S), _LONGEST_POLL_S))
            moves_before = tally.moves
            self.live.catch_up()
            self.update()
            if on_moves:
                on_moves(tally.moves - moves_before)

    def update(self) -> None:
        """Judge the pins and the time, if that has not been done for a while."""
        now_s = self._exchange.link.now_s()
        if now_s < self._updated_s + _CHECK_EVERY_S:
            return
        self._updated_s = now_s
        if self._pins and now_s > self._captured_s + _CAPTURE_EVERY_S:
            self._pins = PinCheck(self._exchange, self._config, self._verdict.coverage)
            self._captured_s = now_s
        elif self._pins:
            self._pins.update()
        self.time.update()
        self._check_health(self.time.latest)

    def finish(self) -> None:
        if self._pins:
            self._pins.finish(buzzer_sounds=self._verdict.live.notes > 0)
        self.time.finish()
        self._check_health(self.time.latest)
        self._remark_on_held_buttons()

    def _check_health(self, health: Health) -> None:
        check_watchdog(health, self._verdict.coverage)
        earlier, self._earlier = self._earlier, health
        tally = self._verdict.live
        moves, notes = tally.moves - self._moves_before, tally.notes - self._notes_before
        self._moves_before, self._notes_before = tally.moves, tally.notes
        states = {(it.status.sound, it.status.power) for it in (earlier, health)}
        if earlier.interruptions != health.interruptions or "show" not in health.counting:
            return
        # A rehearsal tests the code for sound and for the pointer, but on separate objects that
        # drive no hardware. The checks below make sure that the real buzzer and pointer respond to
        # the real show.
        is_audible = states == {("on", "on")} and not self._config["sound"]["games_only"]
        if moves and not notes and is_audible:
            raise WrongBoardError("sound", "the show's moves make no sound", "notes", "silence")
        if notes and states == {("muted", "on")}:
            raise WrongBoardError(
                "sound", "the buzzer sounds although it is muted", "silence", "notes"
            )
        status = health.status
        made = status.move - earlier.status.move
        is_free = all(it.status.servos == "idle" and not it.status.why for it in (earlier, health))
        waited_ms = health.progress["show"].waited_ms
        has_had_time = made > 1 or (made == 1 and waited_ms > _POINTER_STARTS_MS)
        is_limp = status.pulses_us == (0,) and waited_ms < _POINTER_STAYS_ON_MS
        # A tiny puzzle at a fast pace can be over before the pointer is ready for its first move.
        if is_free and has_had_time and is_limp and status.left:
            raise WrongBoardError("pointer", "the pointer ignores the moves", "pulses", "none")

    def _remark_on_held_buttons(self) -> None:
        held = self.time.first.inputs & self.time.latest.inputs
        uses = PinUses(self._config)
        for bit, pin in enumerate(self._config["buttons"]["pins"]):
            if held >> bit & 1:
                self._verdict.coverage.remarks.append(
                    f"{uses.name(pin)} reads as pressed. If nobody is holding it, look for a short, "
                    "or a button that is fitted a quarter turn round."
                )


def check_watchdog(health: Health, coverage: Coverage) -> None:
    """Check that the watchdog is on, and that the firmware keeps resetting ("feeding") it.

    A real RP2040's watchdog counter cannot be read. So the only proof of feeding is that the board
    has been running for longer than the watchdog's timeout.
    """
    if health.watchdog_ms is None:
        return
    if not health.watchdog_ms:
        reason = "the watchdog is off, so a board that hangs would stay hung"
        raise WrongBoardError("watchdog", reason, "it to be on", "off")
    if health.uptime_ms > health.watchdog_ms + _WATCHDOG_MARGIN_MS:
        coverage.confirm("watchdog", "the watchdog")
    else:
        coverage.skip("watchdog", "the watchdog", "flash")
