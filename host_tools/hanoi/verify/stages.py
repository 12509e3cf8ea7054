"""The ways to verify a board, each from its start to its verdict."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Event

from hanoi.errors import (
    Change,
    HanoiError,
    InputError,
    JournalLostError,
    JournalOverflowError,
    RefusedError,
)
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.status import Status
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import Task
from hanoi.verify import stream
from hanoi.verify.outputs import OutputsCheck
from hanoi.verify.rehearsal import is_short_of_memory, rehearse
from hanoi.verify.soak import soak
from hanoi.verify.startup import StartupCheck
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Tally, Verdict

Info = Mapping[str, str]  # the reply to `info`
OnMoves = Callable[[int], None] | None
_SPOT_CHECK_S = 1.4  # longer than a move at the usual pace, and no longer than a rehearsal
_AFTER_FLASHING = Task("A" * 10, "C")
_FEW_FRAMES_S = 0.07  # enough for a few frames, even with the most LEDs
_LONGEST_LIVE_S = 86_400
_CATCH_UP_EVERY_S = 2


def verify(
    exchange: Exchange, info: Info, window: Window, on_moves: OnMoves = None, pins: bool = True
) -> Verdict:
    """The solver's stream, then a rehearsal of the show and a spot check of the real outputs."""
    config = exchange.config()
    verdict = stream.verify(exchange, window, on_moves)
    if verdict.ok:
        with _noting_what_is_wrong(verdict):
            _rehearse_and_spot_check(exchange, config, window, verdict, pins)
    verdict.coverage.skip("later moves", "later moves", "verify --live")
    return _completed(verdict, info)


def verify_after_flashing(exchange: Exchange, info: Info) -> Verdict:
    """As `verify`, and then the checks that write to the flash or take several seconds."""
    verdict = verify(exchange, info, Window.of(_AFTER_FLASHING))
    if verdict.ok:
        with _noting_what_is_wrong(verdict), _ending_the_self_test(exchange):
            check = StartupCheck(exchange, verdict.coverage)
            check.try_saving()
            check.outlast_the_watchdog()
    return verdict


def verify_live(
    exchange: Exchange,
    info: Info,
    count: int | None = None,
    on_moves: OnMoves = None,
    duration_s: float | None = None,
    stop: Event | None = None,
    pins: bool = True,
) -> Verdict:
    """Follow the real outputs for `duration_s`, or for `count` moves, or else for as many moves as
    the show's solution has, or a game to its end. Setting `stop` ends it early.

    It also runs a rehearsal. At a fast pace the real LEDs never show the disks at rest, so only a
    rehearsal gives pictures whose position can be checked.
    """
    link, verdict, stop = exchange.link, Verdict(), stop or Event()
    config, status = exchange.config(), Status.read(exchange.ask("status"))
    count = moves_to_follow(status, count, duration_s)
    began_s = link.now_s()
    with _noting_what_is_wrong(verdict):
        if duration_s is None:
            with _ending_the_self_test(exchange):
                outputs = OutputsCheck(exchange, config, verdict, pins)
                outputs.live.stop_after(count)
                outputs.follow(stop.is_set, on_moves)
                outputs.finish()
        if not stop.is_set():
            with _ending_the_self_test(exchange):
                rehearse(exchange, config, verdict.rehearsed, None)
        if duration_s is not None:
            began_s = link.now_s()
            end_s = began_s + duration_s
            soak(exchange, verdict, lambda: stop.is_set() or link.now_s() >= end_s, on_moves, pins)
    verdict.moves, verdict.seconds = verdict.live.moves, link.now_s() - began_s
    if stop.is_set():
        verdict.incomplete = f"Interrupted. {verdict.incomplete or ''}".strip()
    return _completed(verdict, info)


def moves_to_follow(
    status: Status, count: int | None, duration_s: float | None = None
) -> int | None:
    if duration_s is not None:
        if count is not None:
            raise InputError("Follow for a time or for a count of moves, not both.", field="count")
        return None
    if count is not None and count < 1:
        raise InputError("There must be at least one move to follow.", Change("count"))
    if count is None and status.move_ms:
        count = max(status.move + status.left, 1)
        if count * status.move_ms > _LONGEST_LIVE_S * 1000:
            raise InputError(
                "This solution would take more than a day to follow.", Change("count", "20")
            )
    return count


def _completed(verdict: Verdict, info: Info) -> Verdict:
    """Add the board's identity to the verdict, and list the things that other commands check."""
    verdict.serial, verdict.build = info.get("serial"), info.get("build")
    verdict.coverage.skip("saving", "saving", "flash")
    verdict.coverage.skip("buttons", "the buttons", "doctor --leds")
    verdict.coverage.skip("parts", "whatever lies beyond the pins", "doctor --leds")
    return verdict


@contextmanager
def _noting_what_is_wrong(verdict: Verdict) -> Iterator[None]:
    try:
        yield
    except WrongMoveError as wrong:
        verdict.wrong = wrong


@contextmanager
def _ending_the_self_test(exchange: Exchange) -> Iterator[None]:
    """At the end of the `with`, have the board free the memory that it used for verification. This
    is skipped after an error that may mean that the board has stopped answering.
    """
    try:
        yield
    except WrongMoveError:
        with suppress(HanoiError):
            exchange.ask("journal off")
        raise
    exchange.ask("journal off")


def _rehearse_and_spot_check(
    exchange: Exchange, config: Settings, window: Window, verdict: Verdict, pins: bool
) -> None:
    """Judge a rehearsal, and briefly the real outputs. To save time the board does both at once, if
    it has the memory for that.
    """
    if not is_short_of_memory(config):
        with _ending_the_self_test(exchange):
            if _spot_check_while_rehearsing(exchange, config, window, verdict, pins):
                return
        verdict.rehearsed, verdict.live = Tally(), Tally()
    with _ending_the_self_test(exchange):
        rehearse(exchange, config, verdict.rehearsed, window)
    with _ending_the_self_test(exchange):
        outputs = OutputsCheck(exchange, config, verdict, pins, one_at_a_time=True)
        _finish_spot_check(exchange, outputs, exchange.link.now_s() + _FEW_FRAMES_S)


def _spot_check_while_rehearsing(
    exchange: Exchange, config: Settings, window: Window, verdict: Verdict, pins: bool
) -> bool:
    """False if the board ran short of memory, and so refused or ended a part of the self-test."""
    link, outputs = exchange.link, None
    began_s = read_s = link.now_s()

    def keep_up() -> None:
        """Read the real outputs' journal between the rehearsal's acts. On a slow link it would
        otherwise overflow before the rehearsal ends.
        """
        nonlocal read_s
        if outputs and link.now_s() > read_s + _CATCH_UP_EVERY_S:
            read_s = link.now_s()
            with suppress(JournalOverflowError):
                outputs.live.catch_up()
            outputs.update()

    try:
        outputs = OutputsCheck(exchange, config, verdict, pins)
        rehearse(exchange, config, verdict.rehearsed, window, between_acts=keep_up)
        _finish_spot_check(exchange, outputs, began_s + _SPOT_CHECK_S)
    except (RefusedError, JournalLostError):
        if outputs:
            outputs.time.check_for_a_restart()
        return False
    return True


def _finish_spot_check(exchange: Exchange, outputs: OutputsCheck, until_s: float) -> None:
    exchange.listen(until_s - exchange.link.now_s())
    try:
        outputs.live.catch_up()
    except JournalOverflowError:
        # The show is too fast to follow for that long, so a few frames have to do.
        outputs.restart_journal()
        exchange.listen(_FEW_FRAMES_S)
        with suppress(JournalOverflowError):
            outputs.live.catch_up()
    outputs.finish()
