"""Holds the servo pulses of each move against the arm's calibration."""

from collections.abc import Mapping
from typing import Any

from hanoi.errors import GapError
from hanoi.protocol.journal import Pulses
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import PEGS, Move

_POSES_LEFT_IN_THE_AIR = 3
_RUN_UP_US = 50  # the head may swing this far past a stack, to come to it from one side


class ArmJudge:
    """A move must pass through five poses in turn: open and then closed on its disk, closed and
    then open on its new place, and raised. On the way the head swings only while it is raised,
    stays between the outer stacks, goes no lower than its disk, and does not let go."""

    def __init__(self, servos: Mapping[str, Any]) -> None:
        self._servos = servos
        self._poses: list[tuple[str, Pulses]] = []  # those still to come
        self._last = Pulses(0, 0, 0)
        self._number = 0
        self._position = ""
        self._interrupted = False

    def carrying(self) -> bool:
        return bool(self._poses)

    def expect(self, number: int, move: Move, position: str) -> None:
        """`position` is the towers before the move."""
        if self._poses:
            raise self._failure("the next move began before it got there", self._last)
        servos = self._servos
        source_us, target_us = (servos["pegs_us"][PEGS.index(peg)] for peg in move[1:])
        from_us = servos["levels_us"][position.count(move.source) - 1]
        to_us = servos["levels_us"][position.count(move.target)]
        open_us, closed_us = servos["grip_open_us"], servos["grip_closed_us"]
        self._poses = [
            (f"reach disk {move.disk} on {move.source}", Pulses(source_us, from_us, open_us)),
            (f"grip disk {move.disk}", Pulses(source_us, from_us, closed_us)),
            (f"set disk {move.disk} down on {move.target}", Pulses(target_us, to_us, closed_us)),
            (f"let go of disk {move.disk}", Pulses(target_us, to_us, open_us)),
            ("rise clear", Pulses(target_us, servos["clear_us"], open_us)),
        ]
        self._number, self._position, self._interrupted = number, position, False

    def interrupt(self) -> None:
        """A person has stopped the arm, so if this move goes astray the firmware is not to blame."""
        self._interrupted = True

    def take(self, pulses: Pulses) -> bool:
        """True if these pulses complete a move. A width of 0 is a limp servo."""
        last, self._last = self._last, pulses
        if not self._poses:
            return False
        if fault := self._fault(last, pulses):
            raise self._failure(fault, pulses)
        while self._poses and pulses == self._poses[0][1]:
            del self._poses[0]
        return not self._poses

    def _fault(self, last: Pulses, now: Pulses) -> str | None:
        clear_us, goal = self._servos["clear_us"], self._poses[0][1]
        if last.swing_us and now.swing_us not in (0, last.swing_us) and now.lift_us != clear_us:
            return "it swung while the head was low"
        if last.swing_us and now.swing_us and self._overswing_us(now) > self._overswing_us(last):
            return "it swung past the outer stack"
        if len(self._poses) == _POSES_LEFT_IN_THE_AIR and now.grip_us != goal.grip_us:
            return "it let go on the way"
        descends = last.lift_us and abs(now.lift_us - clear_us) > abs(last.lift_us - clear_us)
        if descends and now.lift_us:
            if now.swing_us != goal.swing_us:
                return "the head came down in the wrong place"
            if abs(now.lift_us - clear_us) > abs(goal.lift_us - clear_us):
                return "the head went too low"
        return None

    def _overswing_us(self, pulses: Pulses) -> int:
        pegs_us = self._servos["pegs_us"]
        outside_us = max(min(pegs_us) - pulses.swing_us, pulses.swing_us - max(pegs_us))
        return max(outside_us - _RUN_UP_US, 0)

    def _failure(self, fault: str, pulses: Pulses) -> Exception:
        aim, goal = self._poses[0]
        self._poses = []
        if self._interrupted:
            return GapError(f"The arm was stopped in move {self._number:,}, and did not finish it.")
        reason = f"the arm was to {aim}, but {fault}"
        return WrongMoveError(
            self._number, _in_words(goal), _in_words(pulses), reason, self._position, "arm"
        )


def _in_words(pulses: Pulses) -> str:
    return "swing {}, lift {} and grip {} µs".format(*pulses)
