"""Checks the arm's servo pulses in each move against its calibration."""

from collections.abc import Mapping
from typing import Any

from hanoi.errors import GapError
from hanoi.protocol.journal import Pulses
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import PEGS, Move

_POSES_LEFT_WHILE_CARRYING = 3  # set the disk down, let go, and rise
# The head may overshoot a stack by this much, so that it can always arrive from the same side.
_RUN_UP_US = 50


class ArmJudge:
    """A pose is one pulse width for each of the three servos. A move must reach five poses in turn:
    at the disk with the grip open, the same with it closed, at the disk's new place with the grip
    closed, the same with it open, and raised.

    On the way, the arm's head may swing only while it is raised, and must stay between the outer
    stacks. It may go no lower than the disk, and must not let go early.
    """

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
        """What is wrong with going from the `last` pulses to those of `now`, if anything."""
        clear_us, goal = self._servos["clear_us"], self._poses[0][1]
        if last.swing_us and now.swing_us not in (0, last.swing_us) and now.lift_us != clear_us:
            return "it swung while the head was low"
        if last.swing_us and now.swing_us and self._overswing_us(now) > self._overswing_us(last):
            return "it swung past the outer stack"
        if len(self._poses) == _POSES_LEFT_WHILE_CARRYING and now.grip_us != goal.grip_us:
            return "it let go on the way"
        descends = last.lift_us and abs(now.lift_us - clear_us) > abs(last.lift_us - clear_us)
        if descends and now.lift_us:
            if now.swing_us != goal.swing_us:
                return "the head came down in the wrong place"
            if abs(now.lift_us - clear_us) > abs(goal.lift_us - clear_us):
                return "the head went too low"
        return None

    def _overswing_us(self, pulses: Pulses) -> int:
        """How much further past the outer stacks the head is than it is allowed to go."""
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
