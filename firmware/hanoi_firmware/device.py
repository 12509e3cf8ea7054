"""The whole firmware but its drivers and its loop, the same on a Pico and on the virtual board.

The loop calls `frame` 60 times a second and `serve` in between, with the heap locked.
"""

import micropython

from . import TICKS_MASK
from .core.director import Director
from .core.gestures import Gestures
from .lights.display import Display
from .protocol.outbox import Events, Outbox
from .saving.faults import Faults
from .saving.keeper import Keeper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .bench import LoopProbe
    from .defaults import Settings
    from .hardware import Hardware
    from .motion.servos import Servos

FRAMES_PER_S = 60


class Device:
    def __init__(self, settings: "Settings", hardware: "Hardware", now_ms: int) -> None:
        self.settings = settings
        self.meter = hardware.meter
        self.outbox = Outbox(hardware.port)
        self.events = Events(self.outbox)
        self.faults = Faults(hardware.files)
        self.probe: LoopProbe | None = None
        self.servos: Servos | None = None
        arm = None
        # Servo code is loaded only where it is used, which shortens the start.
        if settings["servos"]["kind"] == "arm":
            from .motion.arm import Arm

            self.servos = arm = Arm(settings["servos"], hardware.pulses)
        elif settings["servos"]["kind"] == "pointer":
            from .motion.pointer import Pointer

            self.servos = Pointer(settings["servos"], hardware.pulses)
        self.director = Director(settings["puzzle"], self.events, arm)
        self.director.clock_since_s = settings["written"]["unix_s"]
        self.keeper = Keeper(hardware.files, self.faults, self.director, self.servos)
        self.keeper.restore()
        self.director.go_home()
        self.display = Display(settings["leds"], hardware.strips)
        self.display.update(self.director.scene(), 0)

        # Effects and the serial side are much of the start-up time, so they load once the LEDs are lit.
        from .lights.overlay import Overlay
        from .protocol.blocks import Stream
        from .protocol.inbox import Inbox
        from .protocol.session import Session

        self.display.overlay = Overlay(self.display.towers)
        self.stream = Stream(hardware.port)
        self._session = Session(self)
        self._inbox = Inbox(hardware.port, self.stream)
        self._buttons = hardware.buttons
        self._gestures = Gestures(self.director, hardware.buttons.read())
        self._now_ms = now_ms
        self._half_updated = False

    def frame(self, now_ms: int) -> None:
        elapsed_ms = now_ms - self._now_ms & TICKS_MASK
        self._now_ms = now_ms
        director = self.director
        probe = self.probe if self.probe and self.probe.frames_left else None
        if probe:
            probe.frame_begins()
            self.display.invalidate()
        self._half_updated = True
        self._gestures.update(self._buttons.read(), elapsed_ms)
        director.advance(elapsed_ms)
        if self.servos:
            self.servos.advance(elapsed_ms, director.table.scene)
        self._half_updated = False
        self.display.update(director.scene(), elapsed_ms)
        self.stream.advance(elapsed_ms)
        self.events.muted = self.stream.active
        if probe:
            probe.frame_ends()
        if self.keeper.due(elapsed_ms):
            self._unlock_heap()
            self.keeper.save()
            self._lock_heap()

    def serve(self) -> bool:
        """Do a few milliseconds of serial work at most. False if there is no more just now."""
        busy = self._inbox.receive()
        if self._inbox.complete:
            self._unlock_heap()
            self._half_updated = True
            self._session.handle(self._inbox.take_line())
            self._half_updated = False
            self._lock_heap()
        if self.outbox.end:
            busy = self.outbox.drain() or busy
        # A block must not land in the middle of a line.
        if not self.outbox.end:
            busy = self.stream.send_next() or busy
        return busy

    def save_on_exit(self) -> None:
        """Ctrl-C can come between a move and the arm's hearing of it. Then the old record stands."""
        if not self._half_updated:
            self.keeper.save()

    def _unlock_heap(self) -> None:
        if self.probe:
            self.probe.loop_pauses()
        micropython.heap_unlock()

    def _lock_heap(self) -> None:
        micropython.heap_lock()
        if self.probe:
            self.probe.loop_resumes()
