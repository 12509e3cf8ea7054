"""The two ways to verify a board, each from start to verdict."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from hanoi.errors import GapError, HanoiError, InputError
from hanoi.protocol.events import Event
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.journal import Announced, Pulses
from hanoi.protocol.status import Status
from hanoi.puzzle.judge import WrongMoveError
from hanoi.verifying import stream
from hanoi.verifying.live import Live
from hanoi.verifying.rehearsal import rehearse
from hanoi.verifying.stream import Window
from hanoi.verifying.verdict import Tally, Verdict

OnMoves = Callable[[int], None] | None
_POLL_S = 0.04
_GLANCE_S = 0.07  # a few frames, even of the longest wire
_CELEBRATION_S = 10  # the longest that a show or a won game stands still by itself
_LONGEST_LIVE_S = 86_400


def verify(exchange: Exchange, window: Window, on_moves: OnMoves = None) -> Verdict:
    """The solver's stream, then a rehearsal of the show, then a glance at the real LEDs."""
    config = exchange.config()
    verdict = stream.verify(exchange, window, on_moves)
    if verdict.ok:
        try:
            with _journals(exchange):
                rehearse(exchange, config, verdict.rehearsed, window)
            with _journals(exchange):  # with many LEDs, the board has no room for both at once
                _glance(exchange, Live(exchange, config, verdict.live))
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
            following = Live(exchange, config, live)
            _follow(exchange, following, count, config["puzzle"]["idle_s"], on_moves)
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


def _glance(exchange: Exchange, live: Live) -> None:
    """The rehearsal cannot show that the real display is being run at all."""
    exchange.listen(_GLANCE_S)
    with suppress(GapError):  # a board that is racing; the verdict counts only what was seen
        live.catch_up()


def _follow(
    exchange: Exchange, live: Live, count: int | None, idle_s: int, on_moves: OnMoves
) -> None:
    follower, tally = live.follower, live.follower.tally
    active_s, wait_s = exchange.link.now_s(), 0
    while True:
        moves_before = tally.moves
        for entry in live.unjudged():
            event = Event.read(entry.text) if isinstance(entry, Announced) else None
            done = tally.moves == count
            if done and event and event.move and not (live.arm and live.arm.carrying()):
                return
            follower.take(entry)
            if event and event.kind in ("solved", "won") and tally.moves and (done or not count):
                return
            if event or isinstance(entry, Pulses):
                active_s, wait_s = exchange.link.now_s(), 0
            if done and not follower.awaits_picture and not (live.arm and live.arm.carrying()):
                return
        if on_moves:
            on_moves(tally.moves - moves_before)
        if exchange.link.now_s() - active_s > wait_s + exchange.timeout_s + _CELEBRATION_S:
            status = Status.read(exchange.ask("status"))
            patience_s = idle_s if status.move_ms is None else status.move_ms / 1000
            if wait_s >= patience_s or status.state == "paused" or status.why:
                raise _standing_still(status, tally.moves)
            wait_s = patience_s
        exchange.listen(_POLL_S)


def _standing_still(status: Status, moves: int) -> HanoiError:
    cause = "Run `hanoi doctor`."
    if status.why or status.power not in (None, "on"):
        cause = "`hanoi status` says why."
    elif status.state == "paused":
        cause = "It is paused; `hanoi send run` starts it."
    elif status.mode == "play":
        cause = "It waits for a player; `hanoi send mode show` starts the show."
    return HanoiError(f"The board stands still, after {moves:,} moves were followed. {cause}")
