"""Following a board for a set time, through restarts and lost connections."""

from collections.abc import Callable
from contextlib import suppress

from hanoi.errors import FirmwareStoppedError, LinkError, RefusedError
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.health import Health
from hanoi.puzzle.moves import counted
from hanoi.verify.outputs import OutputsCheck
from hanoi.verify.pins import CaptureError
from hanoi.verify.timing import has_restarted
from hanoi.verify.verdict import Verdict

_RETRY_S = 1


def soak(
    exchange: Exchange,
    verdict: Verdict,
    is_over: Callable[[], bool],
    on_moves: Callable[[int], None] | None,
    pins: bool,
) -> None:
    """Follow the board until `is_over`. Each time that contact is lost, wait for the board to
    answer again. Count a restart if it has restarted, and otherwise a gap in what was seen. Either
    makes the verdict incomplete.
    """
    last_seen, lost_for_good = Health.ask(exchange), ""
    while not (is_over() or lost_for_good):
        outputs = None
        try:
            outputs = OutputsCheck(exchange, exchange.config(), verdict, pins)
            outputs.follow(is_over, on_moves)
            outputs.finish()
        except CaptureError as error:
            verdict.gaps += 1
            verdict.coverage.remarks.append(error.problems[0].cause)
            # Stop capturing the pins, or repeated failures could prevent every other check.
            pins = False
        except (LinkError, RefusedError):
            last_seen = outputs.time.latest if outputs else last_seen
            try:
                before, last_seen = last_seen, _wait_for_an_answer(exchange, is_over)
            except LinkError as error:
                lost_for_good = f" In the end the board was lost: {error}"
                verdict.gaps += 1
            else:
                verdict.restarts += has_restarted(before, last_seen)
                verdict.gaps += not has_restarted(before, last_seen)
    if verdict.restarts or verdict.gaps:
        causes = f"{counted(verdict.restarts, 'restart')} and {counted(verdict.gaps, 'gap')}"
        verdict.incomplete = f"Some of it went unseen, because of {causes}.{lost_for_good}"
    if not lost_for_good:
        with suppress(LinkError):
            exchange.ask("journal off")
            if verdict.restarts and (faults := exchange.ask("faults").notes):
                verdict.coverage.remarks.append(f"The board's last recorded fault: {faults[-1]}")


def _wait_for_an_answer(exchange: Exchange, is_over: Callable[[], bool]) -> Health:
    """Raises LinkError if the time runs out first, or if the firmware has stopped for good."""
    while True:
        try:
            return Health.ask(exchange)
        except LinkError as error:
            if is_over() or isinstance(error, FirmwareStoppedError):
                raise
        with suppress(LinkError):
            exchange.link.reconnect()
            exchange.listen(_RETRY_S)
