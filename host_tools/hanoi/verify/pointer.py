"""Checks the pointer's pulses against the moves."""

from collections.abc import Mapping
from typing import Any

from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import PEGS, Move
from hanoi.verify.verdict import WrongBoardError
from hanoi_firmware import TICKS_MASK

_UNCALIBRATED_TENTHS = (1, 5, 9)  # of the servo's range, for pegs A, B and C
_RESTING_MS = 400  # a pointer whose pulses have not changed for this long has stopped
# A rehearsal has these speed limits in place of the config's: the slow one if its script has a V.
_FAST_US_PER_S, _SLOW_US_PER_S = 10_000, 1000
_ROUNDING = 1 / 64  # of the servo's range; the firmware works out a swing in 256 steps


class PointerJudge:
    """The pointer should turn to a move's source peg, and then come to rest on its target.

    In a rehearsal it has time for both. A real show may be too fast for the servo, or a person may
    stop it. So in a real show it is wrong only if it comes to rest somewhere off that path.
    """

    def __init__(self, servos: Mapping[str, Any], rehearsal: str | None) -> None:
        """`rehearsal` is the script, if the pulses are those of a rehearsal."""
        low_us, high_us = servos["min_us"], servos["max_us"]
        spread_us = [low_us + (high_us - low_us) * tenths // 10 for tenths in _UNCALIBRATED_TENTHS]
        self._pegs_us = dict(zip(PEGS, servos["pegs_us"] or spread_us, strict=True))
        self._is_rehearsal = rehearsal is not None
        self._is_slowed = "V" in (rehearsal or "")
        self._limit_us_per_s: int = servos["speed_us_per_s"]
        if self._is_rehearsal:
            self._limit_us_per_s = _SLOW_US_PER_S if self._is_slowed else _FAST_US_PER_S
        self._rounding_us = (high_us - low_us) * _ROUNDING + 2
        self._ahead_us = 0.0  # how much further it has lately turned than the speed limit allows
        self._is_limp = True
        self._width_us = self._width_before_us = 0  # now, and when the move began
        self._changed_ms = 0
        self._move: Move | None = None  # None if this move cannot be judged
        self._number, self._position = 0, ""
        self._pegs_passed: set[str] = set()

    def take(self, width_us: int, now_ms: int) -> None:
        """A width of 0 is a limp servo, which stays where it was."""
        if width_us and not self._is_limp:
            self._check_speed(
                abs(width_us - self._width_us), now_ms - self._changed_ms & TICKS_MASK
            )
        self._is_limp = not width_us
        if width_us:
            self._width_us, self._changed_ms = width_us, now_ms
            self._pegs_passed.add(self._nearest_peg())
        elif not self._is_resting(now_ms):
            self.forget_move()  # it was released in mid-swing, or lost its supply

    def begin_move(self, number: int, move: Move, position: str, now_ms: int) -> None:
        self._move = move if self._is_rehearsal or self._is_resting(now_ms) else None
        self._number, self._position = number, position
        self._pegs_passed = {self._nearest_peg()} if self._width_us else set()
        self._width_before_us = self._width_us

    def forget_move(self) -> None:
        self._move = None

    def end_move(self, now_ms: int) -> bool:
        """Whether the move could be judged. Raises WrongMoveError if it was wrong."""
        move, self._move = self._move, None
        if move is None or self._is_slowed:  # a slowed pointer has no time to arrive
            return False
        source_us, target_us = self._pegs_us[move.source], self._pegs_us[move.target]
        if not self._is_rehearsal and self._width_us != target_us:
            way_us = source_us, target_us, self._width_before_us or source_us
            is_on_its_way = min(way_us) <= self._width_us <= max(way_us)
            if is_on_its_way or not (self._width_before_us and self._is_resting(now_ms)):
                return False
        if self._width_us != target_us:
            raise self._wrong(f"the pointer did not come to rest on {move.target}", target_us)
        if self._is_rehearsal and move.source not in self._pegs_passed:
            raise self._wrong(f"the pointer did not first turn to {move.source}", source_us)
        return True

    def check_that_it_is_limp(self) -> None:
        if not self._is_limp:
            expected, got = "no pulses after three still seconds", f"{self._width_us} µs"
            raise WrongBoardError("pointer", "the pointer does not go limp", expected, got)

    def _check_speed(self, turned_us: int, taken_ms: int) -> None:
        """Rounding can make one frame's turn too large, so the excess is added up over frames."""
        allowed_us = self._limit_us_per_s * taken_ms / 1000
        self._ahead_us = max(self._ahead_us + turned_us - allowed_us, 0)
        if self._ahead_us > self._rounding_us:
            expected = f"at most {self._limit_us_per_s:,} µs a second"
            got = f"{turned_us} µs in {taken_ms} ms"
            raise WrongBoardError("pointer", "the pointer breaks its speed limit", expected, got)

    def _is_resting(self, now_ms: int) -> bool:
        return not self._width_us or now_ms - self._changed_ms & TICKS_MASK >= _RESTING_MS

    def _nearest_peg(self) -> str:
        return min(PEGS, key=lambda peg: abs(self._pegs_us[peg] - self._width_us))

    def _wrong(self, reason: str, expected_us: int) -> WrongMoveError:
        got = f"{self._width_us} µs" if self._width_us else "no pulses"
        return WrongMoveError(
            self._number, f"{expected_us} µs", got, reason, self._position, "pointer"
        )
