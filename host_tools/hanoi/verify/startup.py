"""What `hanoi flash` checks besides: that the board saves its place, and feeds its watchdog."""

from hanoi.errors import GapError
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.health import PACED_MODES, Health, Progress, read_progress
from hanoi.verify.outputs import check_watchdog
from hanoi.verify.timing import has_restarted
from hanoi.verify.verdict import Verdict, WrongBoardError

_SAVE_S = 1.2  # the firmware saves one second after it is asked to
_SAVE_TRIES = 3  # it may wait longer, to spare a flash that has just been written many times
_WATCHDOG_MARGIN_S = 0.2


def check_saving(exchange: Exchange, verdict: Verdict) -> None:
    """Ask for a save, and then for what a restart would restore. That must lie between where the
    show and the clock were before the save, and where they are after it."""
    before = Health.ask(exchange)
    exchange.ask("save")
    for tries_left in reversed(range(_SAVE_TRIES)):
        exchange.listen(_SAVE_S)
        restored, after = exchange.ask("restored"), Health.ask(exchange)
        _check_same_run(exchange, before, after)
        if restored["record"] != "yes":
            fault = "the board has no good record of its place", "a record", restored["record"]
        elif restored["home"] != after.status.home:
            fault = "a restart would change the mode", after.status.home, restored["home"]
        else:
            fault = _progress_fault(before, read_progress(restored), after)
        if not fault:
            verdict.coverage.confirm("saving", "saving and restoring")
            return
        if not tries_left:
            raise WrongBoardError("saving", *fault, advice=_recorded_faults(exchange))


def outlast_watchdog(exchange: Exchange, verdict: Verdict) -> None:
    """Wait until a watchdog that was not being fed would have restarted the board."""
    health = Health.ask(exchange)
    check_watchdog(health, verdict)
    while health.watchdog_ms and "watchdog" not in verdict.coverage.checked:
        exchange.listen((health.watchdog_ms - health.uptime_ms) / 1000 + _WATCHDOG_MARGIN_S)
        before, health = health, Health.ask(exchange)
        _check_same_run(exchange, before, health)
        check_watchdog(health, verdict)


def restart_as_fault(exchange: Exchange) -> WrongBoardError | None:
    """After a restart: the fault, if the board says that its watchdog was the cause."""
    faults = exchange.ask("faults").notes
    if faults and "watchdog" in faults[-1]:
        reason = "the watchdog restarted the board, so the firmware hangs or does not feed it"
        return WrongBoardError("watchdog", reason, "it to keep running", "a restart")
    return None


def _check_same_run(exchange: Exchange, before: Health, after: Health) -> None:
    if has_restarted(before, after):
        restart = f"The board restarted during its check. {_recorded_faults(exchange)}"
        raise restart_as_fault(exchange) or GapError(restart.strip())


def _recorded_faults(exchange: Exchange) -> str:
    faults = exchange.ask("faults").notes
    return f"The last fault that it noted: {faults[-1]}" if faults else ""


def _progress_fault(
    before: Health, restored: dict[str, Progress], after: Health
) -> tuple[str, str, str] | None:
    for name in PACED_MODES:
        was, saved, now = before.progress[name], restored[name], after.progress[name]
        is_same_puzzle = (saved.move + saved.left, saved.move_ms) == (
            now.move + now.left,
            now.move_ms,
        )
        # A press or the end of a solution sets the show back, so then its time says nothing.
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
