"""The two ways to verify a board, each from start to verdict."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from hanoi.errors import GapError, HanoiError, InputError, RefusedError, Run
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.status import Status
from hanoi.puzzle.judge import WrongMoveError
from hanoi.verify import stream
from hanoi.verify.live import LiveCheck
from hanoi.verify.rehearsal import has_many_leds, rehearse
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Tally, Verdict

OnMoves = Callable[[int], None] | None
_POLL_S = 0.04
_LATEST_S = 0.3  # how late a move may be on a board that is busy rehearsing
_SPOT_CHECK_S = (
    1.4  # just less than a Pico takes to rehearse, and more than a move at the usual pace
)
_FEW_FRAMES_S = 0.07  # even of the longest wire
_LONGEST_LIVE_S = 86_400


def verify(exchange: Exchange, window: Window, on_moves: OnMoves = None) -> Verdict:
    """The solver's stream, then a rehearsal of the show and a spot check of the real outputs."""
    config = exchange.config()
    verdict = stream.verify(exchange, window, on_moves)
    if verdict.ok:
        try:
            _judge_the_show(exchange, config, window, verdict)
        except WrongMoveError as wrong:
            return replace(verdict, wrong=wrong)
    return verdict


def verify_live(exchange: Exchange, count: int | None = None, on_moves: OnMoves = None) -> Verdict:
    """`count` moves, or else as many as the show's solution has, or a game to its end.

    At a fast pace no picture comes to rest, so a rehearsal follows, which always has some.
    """
    config, status = exchange.config(), Status.read(exchange.ask("status"))
    count = moves_to_follow(status, count)
    began_s, live, rehearsed, wrong = exchange.link.now_s(), Tally(), Tally(), None
    try:
        with _journals(exchange):
            check = LiveCheck(exchange, config, live)
            check.stop_after(count)
            _follow(exchange, check, on_moves)
        with _journals(exchange):
            rehearse(exchange, config, rehearsed, None)
    except WrongMoveError as error:
        wrong = error
    return Verdict(live.moves, exchange.link.now_s() - began_s, wrong, rehearsed, live)


def moves_to_follow(status: Status, count: int | None) -> int | None:
    if count is not None and count < 1:
        raise InputError("--count must be at least 1.")
    if count is None and status.move_ms:
        count = max(status.move + status.left, 1)
        if count * status.move_ms > _LONGEST_LIVE_S * 1000:
            raise InputError(
                "This solution would take more than a day to follow. Give a --count, such as 20."
            )
    return count


@contextmanager
def _journals(exchange: Exchange) -> Iterator[None]:
    """The board's memory is given back, unless it has stopped answering."""
    try:
        yield
    except WrongMoveError:
        with suppress(HanoiError):
            exchange.ask("journal off")
        raise
    exchange.ask("journal off")


def _judge_the_show(exchange: Exchange, config: Settings, window: Window, verdict: Verdict) -> None:
    """The real outputs are followed during the rehearsal, if the board has room for both."""
    is_rehearsed = is_followed = False
    if not has_many_leds(config["leds"]):
        with _journals(exchange), suppress(RefusedError):  # for lack of memory
            live, until_s = (
                LiveCheck(exchange, config, verdict.live),
                exchange.link.now_s() + _SPOT_CHECK_S,
            )
            rehearse(exchange, config, verdict.rehearsed, window)
            is_rehearsed = True
            with suppress(GapError):  # the show is too fast to follow
                _follow(exchange, live, until_s=until_s)
                _check_that_the_show_moved(exchange, live)
                is_followed = True
    if not is_rehearsed:
        with _journals(exchange):
            rehearse(exchange, config, verdict.rehearsed, window)
    if not is_followed:
        with _journals(exchange), suppress(GapError):
            live = LiveCheck(exchange, config, verdict.live)
            _follow(exchange, live, until_s=exchange.link.now_s() + _FEW_FRAMES_S)


def _follow(
    exchange: Exchange, live: LiveCheck, on_moves: OnMoves = None, until_s: float = math.inf
) -> None:
    tally, is_last = live.follower.tally, False
    while not (live.is_over or is_last):
        exchange.listen(min(_POLL_S, until_s - exchange.link.now_s()))
        is_last, moves_before = exchange.link.now_s() >= until_s, tally.moves
        live.catch_up()
        if on_moves:
            on_moves(tally.moves - moves_before)


def _check_that_the_show_moved(exchange: Exchange, live: LiveCheck) -> None:
    """Servos may hold a show up, and so may a menu or a test that covers it."""
    follower = live.follower
    if follower.activity or follower.covered or follower.solved() or follower.set_ups > 1:
        return
    status = Status.read(exchange.ask("status"))
    is_running = (status.mode, status.state) == ("show", "running") and not status.servos
    if is_running and (status.move_ms or 0) / 1000 + _LATEST_S <= _SPOT_CHECK_S:
        raise HanoiError(
            "The board says that its show is running, but it has made no move.", Run("doctor")
        )
