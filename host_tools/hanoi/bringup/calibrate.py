"""Teaching a pointer or an arm its positions, one at a time, from the keyboard.

A position is the width of the pulse that holds a servo there, in microseconds.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from hanoi import shim  # noqa: F401

# isort: split
from hanoi.board.client import Board
from hanoi.config.schema import Config
from hanoi.config.servos import in_order
from hanoi.errors import InputError
from hanoi.puzzle.moves import PEGS
from hanoi_firmware.defaults import SERVO_NAMES
from hanoi_firmware.motion.path import APPROACH_US_PER_S, approach_from_us

_SLOW_US_PER_S = 500


class Keys(Protocol):
    def adjust(self) -> int | None:
        """Wait for a key. Returns the change of pulse width in microseconds, or None for Enter."""

    def poll(self) -> None:
        """Called while a servo moves, so that quitting can stop it by raising an exception."""


class Calibration:
    def __init__(
        self,
        board: Board,
        config: Config,
        keys: Keys,
        say: Callable[[str], None],
        show_width: Callable[[int], None],
    ) -> None:
        servos = config.servos
        if servos.kind == "none":
            raise InputError('Set kind = "pointer" or "arm" under [servos] first.')
        on_board = board.info["servos"], int(board.info["min_us"]), int(board.info["max_us"])
        if on_board != (servos.kind, servos.min_us, servos.max_us):
            raise InputError(
                "The board's [servos] differs from the file's. Send it with `hanoi flash --config`."
            )
        self._board, self._servos, self._disks = board, servos, config.puzzle.disks
        self._keys, self._say, self._show_width = keys, say, show_width
        self._earlier_us: Iterator[int] = iter(())
        self._accepted_us: list[int] = []
        self._keep: Callable[[list[int]], None] = lambda _: None
        self._widths_us: dict[str, int] = {}
        self._middle_stack_us: int | None = None

    def resume(self, earlier_us: list[int], keep: Callable[[list[int]], None]) -> None:
        """Continue an unfinished calibration. `earlier_us` holds the pulse widths that the user has
        already accepted, in order. After each new one, `keep` is called with all of them.
        """
        self._earlier_us, self._keep = iter(earlier_us), keep

    def teach(self) -> dict[str, Any]:
        """Have the user find each position, and return them as keys of the config's [servos]."""
        self._board.send("stop")
        self._board.send("on")  # a board that is off refuses to jog
        old = self._servos
        if old.kind == "pointer":
            return {"pegs_us": self._teach_pegs("Point at tower {}.", "ABC")}
        self._wait(
            "Take the disks away and keep your fingers clear: each servo jumps as it starts."
        )
        clear_us = self._find(
            "lift", old.clear_us, "Raise the head until a disk in it would clear a full stack."
        )
        self._jog("lift", clear_us)  # `_find` moves nothing if it reuses an earlier answer
        closed_us = self._find("grip", old.grip_closed_us, "Set the grip to hold a disk.")
        open_us = self._find("grip", old.grip_open_us, "Set the grip to let go.", [closed_us])
        self._jog("grip", open_us)
        # B comes first, because the arm approaches the other two from a side that depends on B.
        pegs_us = self._teach_pegs("Centre the head over stack {}.", "BAC")
        self._jog("swing", pegs_us[0])
        levels_us: list[int] = []
        for level in range(self._disks):
            self._wait(f"Put disk {self._disks - level} on stack A (disk 1 is the smallest).")
            # The head starts above the stack for each disk, so it is lowered onto the disk only by
            # the user's own key presses.
            touch = "Lower the head until it just touches."
            levels_us.append(self._find("lift", None, touch, levels_us, [clear_us]))
            self._jog("lift", clear_us)
        return {
            "pegs_us": pegs_us,
            "levels_us": levels_us,
            "clear_us": clear_us,
            "grip_open_us": open_us,
            "grip_closed_us": closed_us,
        }

    def rehearse(self, taught: dict[str, Any]) -> None:
        """Slowly take the top disk round all three stacks and back."""
        self._middle_stack_us = taught["pegs_us"][1]
        self._wait("Next comes a slow rehearsal. Ctrl-C stops it.")
        for source, target in (0, 1), (1, 2), (2, 0):
            self._say(f"{PEGS[source]} to {PEGS[target]}")
            for peg, grip in (source, "grip_closed_us"), (target, "grip_open_us"):
                self._jog("swing", taught["pegs_us"][peg])
                if self._servos.kind == "arm":
                    self._jog("lift", taught["levels_us"][-1 if peg == 0 else 0])
                    self._jog("grip", taught[grip])
                    self._jog("lift", taught["clear_us"])

    def _teach_pegs(self, instruction: str, order: str) -> list[int]:
        old_us = dict(zip(PEGS, self._servos.pegs_us, strict=False))
        found_us: dict[str, int] = {}
        for peg in order:
            before = [found_us[other] for other in sorted(found_us)]
            found_us[peg] = self._find("swing", old_us.get(peg), instruction.format(peg), before)
            self._middle_stack_us = found_us.get("B")
        return [found_us[peg] for peg in PEGS]

    def _find(
        self,
        servo: str,
        start_us: int | None,
        instruction: str,
        before: Sequence[int] = (),
        after: Sequence[int] = (),
    ) -> int:
        """The pulse width that the user chooses. It is refused unless [*before, width, *after] is
        in rising or in falling order."""

        def fits(width_us: int) -> bool:
            return in_order([*before, width_us, *after])

        width_us = next(self._earlier_us, None)
        if width_us is None or not fits(width_us):
            self._earlier_us = iter(())
            width_us = self._ask(servo, start_us, instruction, fits)
            self._keep([*self._accepted_us, width_us])
        self._accepted_us.append(width_us)
        return width_us

    def _ask(
        self, servo: str, start_us: int | None, instruction: str, fits: Callable[[int], bool]
    ) -> int:
        low_us, high_us = self._servos.min_us, self._servos.max_us
        width_us = start_us or self._widths_us.get(servo, (low_us + high_us) // 2)
        self._say(f"{servo.title()}: {instruction}")
        while True:
            self._jog(servo, width_us)
            self._show_width(width_us)
            if (change_us := self._keys.adjust()) is not None:
                width_us = self._within_limits(width_us + change_us)
            elif fits(width_us):
                return width_us
            else:
                self._say("Not there: that repeats an earlier position, or is out of order.")

    def _wait(self, instruction: str) -> None:
        self._say(f"{instruction} Then press Enter.")
        while self._keys.adjust() is not None:
            pass

    def _jog(self, servo: str, width_us: int) -> None:
        """Move a servo. An arm's swing arrives slowly and always from the same side, as it does in
        a real move, so that the play in its gears is taken up in the same way."""
        if servo != "swing" or self._servos.kind != "arm":
            self._glide(servo, width_us, _SLOW_US_PER_S)
            return
        from_us = approach_from_us(width_us, self._middle_stack_us or width_us)
        on_that_side = (self._widths_us.get(servo, width_us) - width_us) * (from_us - width_us) > 0
        if not on_that_side:
            self._glide(servo, self._within_limits(from_us), _SLOW_US_PER_S)
        self._glide(servo, width_us, APPROACH_US_PER_S)

    def _within_limits(self, width_us: int) -> int:
        return min(max(width_us, self._servos.min_us), self._servos.max_us)

    def _glide(self, servo: str, width_us: int, speed_us_per_s: int) -> None:
        speed = min(speed_us_per_s, self._servos.speed_us_per_s)
        self._board.send(f"jog {servo} {width_us} {speed}")
        while (status := self._board.status()).servos == "moving":
            self._keys.poll()
            self._board.wait(0.02)
        if (status.pulses_us or ())[SERVO_NAMES.index(servo)] != width_us:
            raise InputError(
                "The servo stopped short. If no button was pressed and its supply is on, run "
                "`hanoi doctor`."
            )
        self._widths_us[servo] = width_us
