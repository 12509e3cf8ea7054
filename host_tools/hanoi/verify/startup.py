"""The extra checks of `hanoi flash`: that the board saves its progress and feeds its watchdog."""

from hanoi.errors import GapError
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.health import PACED_MODES, Health, Progress, read_progress
from hanoi.verify.outputs import check_watchdog
from hanoi.verify.timing import has_restarted
from hanoi.verify.verdict import Coverage, WrongBoardError

_SAVES = 4  # the board writes two files by turns, so each is written and then replaced
_SAVE_S = 1.05  # the firmware saves one second after it is asked to
# the longest that a save may be put off when the flash has just been written many times
_LONGEST_SAVE_MS = 4200
_WATCHDOG_MARGIN_S = 0.2


class StartupCheck:
    def __init__(self, exchange: Exchange, coverage: Coverage) -> None:
        self._exchange = exchange
        self._coverage = coverage
        self._old_faults = exchange.ask("faults").notes
        self._health = Health.ask(exchange)

    def try_saving(self) -> None:
        for _ in range(_SAVES):
            before = self._health
            self._save_and_restore()
            if self._health.progress == before.progress:
                # The board does not write a record that is the same as the last one.
                self._coverage.skip("repeated saves", "repeated saves, as nothing had changed")
                break
        self._coverage.confirm("saving", "saving and restoring")

    def _save_and_restore(self) -> None:
        """Ask the board to save, and then ask what a restart would restore. For both the show and
        the clock, the restored progress must lie between the progress before the save and after it.
        """
        before = self._health
        self._exchange.ask("save")
        while True:
            self._exchange.listen(_SAVE_S)
            restored, after = self._exchange.ask("restored"), self._ask_health()
            if restored["record"] != "yes":
                fault = "the board has no good record of its place", "one", restored["record"]
            elif restored["next_save"] != "kept":
                fault = "a save made after a restart would be lost", "the new record", "an old one"
            elif restored["home"] != after.status.home:
                fault = "a restart would change the mode", after.status.home, restored["home"]
            else:
                fault = _progress_fault(before, read_progress(restored), after)
            if not fault:
                return
            if after.uptime_ms - before.uptime_ms > _LONGEST_SAVE_MS:
                raise WrongBoardError("saving", *fault, advice=self._new_fault())

    def outlast_the_watchdog(self) -> None:
        """Wait until a watchdog that was not being fed would have restarted the board."""
        health = self._health
        check_watchdog(health, self._coverage)
        while health.watchdog_ms and "watchdog" not in self._coverage.checked:
            left_s = (health.watchdog_ms - health.uptime_ms) / 1000
            self._exchange.listen(left_s + _WATCHDOG_MARGIN_S)
            health = self._ask_health()
            check_watchdog(health, self._coverage)

    def _ask_health(self) -> Health:
        """Ask for `health`, and raise an error if the board has restarted.

        A real board loses its USB connection when it restarts, which raises LinkError. A simulated
        board answers again, and can say why it restarted.
        """
        before, self._health = self._health, Health.ask(self._exchange)
        if not has_restarted(before, self._health):
            return self._health
        if "watchdog" in (fault := self._new_fault()):
            reason = "the watchdog restarted the board, so the firmware hangs or does not feed it"
            raise WrongBoardError("watchdog", reason, "it to keep running", "a restart")
        raise GapError(f"The board restarted during its check. {fault}".strip())

    def _new_fault(self) -> str:
        faults = self._exchange.ask("faults").notes
        return f"The board has noted: {faults[-1]}" if faults and faults != self._old_faults else ""


def _progress_fault(
    before: Health, restored: dict[str, Progress], after: Health
) -> tuple[str, str, str] | None:
    for name in PACED_MODES:
        if after.status.has_arm and after.status.mode != name:
            continue  # with real disks, a game moves the show's disks too
        was, saved, now = before.progress[name], restored[name], after.progress[name]
        is_same_puzzle = (saved.move + saved.left, saved.move_ms) == (
            now.move + now.left,
            now.move_ms,
        )
        # A button press or the end of a solution can send the show backwards, and then its progress
        # cannot be compared.
        is_steady = before.interruptions == after.interruptions and now.left > 0
        is_between = was.total_ms <= saved.total_ms <= now.total_ms
        known = {was.move: was.position, now.move: now.position}
        is_in_place = known.get(saved.move, saved.position) == saved.position
        if (
            is_steady
            and was.total_ms <= now.total_ms
            and not (is_same_puzzle and is_between and is_in_place)
        ):
            return f"a restart would lose the {name}'s place", _in_words(now), _in_words(saved)
    return None


def _in_words(progress: Progress) -> str:
    return (
        f"{progress.position}, {progress.waited_ms:,} ms after move {progress.move:,}, "
        f"at {progress.move_ms:,} ms a move"
    )
