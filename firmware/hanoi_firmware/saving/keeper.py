"""When to save, and how a saved record meets a config that may have changed since."""

from micropython import const

from ..core.director import CLOCK, PLAY
from .record import ARM_AT_REST, NO_ARM, pack_body
from .slots import Slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director
    from ..core.show import Show
    from ..hardware import Files
    from ..motion.servos import Servos
    from .faults import Faults
    from .record import Progress, Record

PERIOD_MS = const(55_000)
# Each save spends this much of an allowance that grows with time. However the board is used,
# that bounds the wear on its flash.
SAVE_COST_MS = const(2900)
_MOST_ALLOWANCE_MS = const(20 * SAVE_COST_MS)
_SOON_MS = const(1000)


class Keeper:
    def __init__(
        self, files: "Files", faults: "Faults", director: "Director", servos: "Servos | None"
    ) -> None:
        self._slots = Slots(files, faults)
        self._faults = faults
        self._director = director
        self._servos = servos
        show = director.show
        self._config = [director.home, show.table.solver.disks, show.move_ms]
        self._wait_ms = PERIOD_MS
        self._allowance_ms = _MOST_ALLOWANCE_MS
        self._failing = False

    def save_soon(self) -> None:
        self._wait_ms = min(self._wait_ms, _SOON_MS)

    def due(self, elapsed_ms: int) -> bool:
        self._wait_ms = max(self._wait_ms - elapsed_ms, 0)
        self._allowance_ms = min(self._allowance_ms + elapsed_ms, _MOST_ALLOWANCE_MS)
        arm = self._director.arm
        wanted = self._wait_ms == 0 or (arm is not None and arm.needs_save())
        return wanted and self._allowance_ms >= SAVE_COST_MS

    def save(self) -> None:
        """This allocates."""
        arm = self._director.arm
        self._wait_ms = PERIOD_MS
        self._allowance_ms -= SAVE_COST_MS
        widths_us = self._servos.widths_to_save() if self._servos else []
        try:
            self._slots.store(pack_body(self._config, self._director, widths_us))
        except OSError as error:
            if not self._failing:
                self._faults.note(f"cannot save progress ({error}); is the flash full?")
            self._failing = True
            if arm:
                arm.release()
            return
        self._failing = False
        if arm:
            arm.saved()

    def restore(self) -> None:
        """What was saved wins, except where its key in the config has been changed since."""
        record = self._slots.load()
        if record is None:
            return
        director = self._director
        mode, disks, move_ms = self._config
        same_mode, same_disks = mode == record.config_mode, disks == record.config_disks
        same_pace = move_ms == record.config_move_ms
        if same_mode and not (director.arm and record.home == CLOCK):
            director.home = record.home
        if same_disks and (same_mode or mode != PLAY):
            director.game.disks = record.game_disks
        if same_pace:
            director.show.move_ms = record.show.move_ms
        if same_disks and (not director.arm or self._fits_arm(record)):
            _resume(director.show, record.show)
            if director.arm:
                director.arm.sure = record.arm == ARM_AT_REST and not self._slots.found_damage
        self._restore_clock(record, mode == CLOCK, same_mode, same_disks, same_pace)
        for axis, width_us in zip(self._servos.axes if self._servos else (), record.widths_us):
            axis.width_us = width_us
        if self._slots.found_damage:
            self.save()  # or the next start would find only the older record, and trust it

    def _fits_arm(self, record: "Record") -> bool:
        arm = self._director.arm
        return arm is not None and record.arm != NO_ARM and record.show.disks <= len(arm.levels_us)

    def _restore_clock(
        self, record: "Record", configured: bool, same_mode: bool, same_disks: bool, same_pace: bool
    ) -> None:
        director, clock = self._director, self._director.clock
        if not any(record.clock.made) and not (same_mode and same_disks and same_pace):
            return  # it has not started, so there is nothing to keep
        director.clock_since_s = record.clock_since_s
        if not configured or (same_mode and same_pace):
            clock.move_ms = record.clock.move_ms
        if not configured or (same_mode and same_disks):
            _resume(clock, record.clock)
        else:
            clock.table.solver.seek(record.clock.made)


def _resume(show: "Show", progress: "Progress") -> None:
    show.table.solver.start(progress.origin, progress.disks, progress.target)
    show.table.solver.seek(progress.made)
    show.waited_ms = min(progress.waited_ms, show.move_ms)
