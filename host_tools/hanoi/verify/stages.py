"""The two ways to verify a board, each from start to verdict."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from hanoi.errors import HanoiError, InputError, RefusedError
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.status import Status
from hanoi.puzzle.judge import WrongMoveError
from hanoi.verify import stream
from hanoi.verify.glance import Glance
from hanoi.verify.rehearsal import has_many_leds, rehearse
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Tally, Verdict
from hanoi.verify.vigil import Vigil

OnMoves = Callable[[int], None] | None
_POLL_S = 0.04
_GLANCE_S = 1.4  # just less than a Pico takes to rehearse, and more than a move at the usual pace
_FEW_FRAMES_S = 0.07  # even of the longest wire
_LONGEST_LIVE_S = 86_400


def verify(exchange: Exchange, window: Window, on_moves: OnMoves = None) -> Verdict:
    """The solver's stream, then a rehearsal of the show and a glance at the real outputs."""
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
            _follow(exchange, Vigil(exchange, config, live, count), on_moves)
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
    """The glance lasts as long as the rehearsal, if the board has room for both and is not racing."""
    is_rehearsed = has_glanced = False
    if not has_many_leds(config["leds"]):
        with _journals(exchange), suppress(RefusedError):  # for lack of memory
            glance = Glance(exchange, config, verdict.live)
            rehearse(exchange, config, verdict.rehearsed, window)
            is_rehearsed, has_glanced = True, glance.finish(_GLANCE_S)
    if not is_rehearsed:
        with _journals(exchange):
            rehearse(exchange, config, verdict.rehearsed, window)
    if not has_glanced:
        with _journals(exchange):
            Glance(exchange, config, verdict.live).finish(_FEW_FRAMES_S)


def _follow(exchange: Exchange, vigil: Vigil, on_moves: OnMoves) -> None:
    tally = vigil.follower.tally
    while not vigil.is_over:
        exchange.listen(_POLL_S)
        moves_before = tally.moves
        vigil.catch_up()
        if on_moves:
            on_moves(tally.moves - moves_before)
