"""Checks that the show and the clock run neither faster nor slower than the host's clock.

Between two replies to `health`, four measures of time must agree, each with the next: the host's
clock, the chip's timer, the milliseconds that the firmware has counted, and the progress of the
show or the clock. Only the first comparison depends on the link's delay.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi.errors import GapError, Run
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.health import Health
from hanoi.verify.verdict import Coverage, WrongBoardError
from hanoi_firmware import TICKS_MASK

_SHORTEST_WINDOW_S = 0.3
_SECOND_WINDOW_S = 1.5  # long enough for a move at the usual pace
_MOST_LAST_WINDOWS = 3
_SLACK_MS = 10
_HOST_SLACK_MS = 60
_HOST_SLACK_SHARE = 0.01
_WORST_HOST_CLOCK = 1.25
# A clock module counts only whole seconds, so after a restart it may correct the 64-disk clock by
# about a second.
_MODULE_SLACK_MS = 1100
_SECOND_WINDOW_WITH_A_MODULE_S = 5
_FRAMES_PER_S = 60
_FRAME_RATES = range(36, 75)  # requests and saves hold some frames up
_FASTEST_SMOOTH_MOVE_MS = 400  # following a faster show takes time from its frames


class Mismatch(NamedTuple):
    """A disagreement between two measures of the same stretch of time."""

    subject: str
    is_fast: bool
    expected: str
    got: str


class TimeCheck:
    """Compares the measures of time in each "window", which is the time between two replies to
    `health`. A mismatch is a fault only if the next window has it too. A single mismatch may come
    from a save that delayed the frames, or from this computer going to sleep.
    """

    def __init__(self, exchange: Exchange, coverage: Coverage, is_smooth: bool) -> None:
        """`is_smooth` says whether the board has few enough LEDs to draw at the full rate."""
        self._exchange = exchange
        self._coverage = coverage
        self._is_smooth = is_smooth
        self._suspected: list[Mismatch] = []
        self.first = self.latest = Health.ask(exchange)

    def update(self) -> None:
        """Judge the time since the last update, unless it is too short."""
        if self._exchange.link.now_s() >= self._window_end_s():
            self._judge_window()

    def finish(self) -> None:
        """Judge the last window, and more if that one has a mismatch."""
        for _ in range(_MOST_LAST_WINDOWS):
            self._exchange.listen(self._window_end_s() - self._exchange.link.now_s())
            self._judge_window()
            if not self._suspected:
                break
        self._coverage.skip("pace", "the pace, since no show or clock ran on undisturbed")

    def check_for_a_restart(self) -> Health:
        health = Health.ask(self._exchange)
        if has_restarted(self.latest, health):
            raise GapError("The board restarted during its check.", Run("doctor"))
        return health

    def _window_end_s(self) -> float:
        if not self._suspected:
            return self.latest.answered_s + _SHORTEST_WINDOW_S
        has_module = self.latest.status.rtc is not None
        return self.latest.answered_s + (
            _SECOND_WINDOW_WITH_A_MODULE_S if has_module else _SECOND_WINDOW_S
        )

    def _judge_window(self) -> None:
        before = self.latest
        self.latest = after = self.check_for_a_restart()
        mismatches = [*self._timer_mismatches(before, after), *self._pace_mismatches(before, after)]
        for mismatch in mismatches:
            if any(mismatch[:2] == earlier[:2] for earlier in self._suspected):
                reason = f"{mismatch.subject} runs too {'fast' if mismatch.is_fast else 'slowly'}"
                raise WrongBoardError("time", reason, mismatch.expected, mismatch.got)
        self._suspected = mismatches

    def _timer_mismatches(self, before: Health, after: Health) -> Iterator[Mismatch]:
        timer_ms = _since(before.uptime_ms, after.uptime_ms)
        least_ms = (after.asked_s - before.answered_s) * 1000 * (1 - _HOST_SLACK_SHARE)
        most_ms = (after.answered_s - before.asked_s) * 1000 * (1 + _HOST_SLACK_SHARE)
        is_chip = after.watchdog_ms is not None
        if least_ms - _HOST_SLACK_MS <= timer_ms <= most_ms + _HOST_SLACK_MS:
            self._coverage.confirm("time", "its timer")
        elif is_chip and timer_ms < most_ms * _WORST_HOST_CLOCK:
            # USB does not work on a chip whose crystal is even 1% out. So this chip is an emulator
            # that cannot keep up, or the host's own clock is wrong, as in some virtual machines.
            share = f"{timer_ms / most_ms:.0%}"
            self._coverage.skip("time", f"the timer, which ran at {share} of this computer's clock")
        else:
            yield _mismatch("the board's timer", (least_ms + most_ms) / 2, timer_ms)
        timed_ms = _since(before.timed_ms, after.timed_ms)
        counted_ms = _since(before.counted_ms, after.counted_ms)
        if abs(counted_ms - timed_ms) > _SLACK_MS:
            yield _mismatch("the firmware's count of time", timed_ms, counted_ms)
        is_calm = all(
            (health.status.move_ms or _FASTEST_SMOOTH_MOVE_MS) >= _FASTEST_SMOOTH_MOVE_MS
            for health in (before, after)
        )
        rate = round(_since(before.frames, after.frames) * 1000 / max(timer_ms, 1))
        can_tell = is_chip and self._is_smooth and is_calm and timer_ms >= _SHORTEST_WINDOW_S * 1000
        if can_tell and rate not in _FRAME_RATES:
            expected = f"{_FRAMES_PER_S} frames a second"
            yield Mismatch("the animation", rate > _FRAMES_PER_S, expected, str(rate))

    def _pace_mismatches(self, before: Health, after: Health) -> Iterator[Mismatch]:
        counted_ms = _since(before.counted_ms, after.counted_ms)
        for name in set(before.counting) & set(after.counting):
            was, now = before.progress[name], after.progress[name]
            if name == "show":
                is_steady = before.interruptions == after.interruptions and now.left > 0
            else:
                # Button presses and commands must never disturb the clock. But a clock with few
                # disks may have finished and begun again, which `interruptions` does not count
                # while the clock is out of view.
                to_the_end_ms = was.left * was.move_ms - was.waited_ms
                is_steady = to_the_end_ms > counted_ms + _MODULE_SLACK_MS
            if not (is_steady and counted_ms and was.move_ms == now.move_ms):
                continue
            gained_ms, slack_ms = now.total_ms - was.total_ms, _SLACK_MS
            if name == "clock":
                gained_ms += after.owed_ms - before.owed_ms
                if after.status.rtc and self._suspected:
                    slack_ms = _MODULE_SLACK_MS
            if now.waited_ms > now.move_ms:
                wait = f"a move every {now.move_ms:,} ms"
                yield Mismatch(f"the {name}", False, wait, f"none for {now.waited_ms:,} ms")
            elif abs(gained_ms - counted_ms) > slack_ms:
                yield _mismatch(f"the {name}", counted_ms, gained_ms)
            else:
                self._coverage.confirm("pace", f"the {name}'s pace")


def has_restarted(before: Health, after: Health) -> bool:
    """Whether the firmware has started afresh between two replies.

    Usually its uptime is then lower than before. But it may have run for longer since the restart
    than before it. So it has also restarted if its uptime is less than the time between the replies
    and its count of frames has not risen.
    """
    went_back = _since(before.uptime_ms, after.uptime_ms) > TICKS_MASK // 2
    is_young = after.uptime_ms <= (after.answered_s - before.asked_s) * 1000
    return went_back or (is_young and after.frames <= before.frames)


def _since(before: int, after: int) -> int:
    return after - before & TICKS_MASK


def _mismatch(subject: str, expected_ms: float, got_ms: float) -> Mismatch:
    expected = f"it to count {expected_ms / 1000:,.2f} s"
    return Mismatch(subject, got_ms > expected_ms, expected, f"{got_ms / 1000:,.2f} s")
