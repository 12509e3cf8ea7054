"""The whole firmware but its drivers and its loop, the same on a Pico and on the virtual board.

The loop calls `frame` 60 times a second and `serve` in between, with the heap locked.
"""

import micropython

from . import TICKS_MASK
from .core.director import Director
from .lights.display import Display
from .modes.registry import MODES, make_mode
from .modes.sleep import Sleep
from .motion import make_mover
from .preferences import Preferences
from .saving.faults import Faults
from .saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core.director import Mode
    from .defaults import Settings
    from .hardware import Hardware

FRAMES_PER_S = 60


class Device:
    def __init__(self, settings: "Settings", hardware: "Hardware", now_ms: int) -> None:
        self.settings = settings
        faults = Faults(hardware.files)
        mover = make_mover(settings, hardware.pulses)
        self.saver = Saver(hardware.files, faults, mover)
        self.director = director = Director(settings, mover, self._make_mode)
        director.mode("show")  # first, since it restores the position of real disks
        self.saver.register(director)
        self.display = Display(settings["leds"], hardware.strips)
        preferences = Preferences(settings, self.display)
        self.saver.register(preferences)
        self.display.set_dark(self.saver.holds(Sleep.section))
        self.display.update(director.current.scene, 0)

        # The LEDs are lit, so the rest can take its time to load.
        from .core.gestures import Gestures
        from .lights.overlay import Overlay
        from .modes.attract import Attract
        from .protocol.inbox import Inbox
        from .protocol.parts import Parts
        from .protocol.session import Session

        self.display.overlay = Overlay(self.display.towers, settings["words"])
        for name in MODES:
            director.mode(name)
        director.events.listeners.append(self.saver)
        self._sound = None
        if settings["sound"]["pin"] is not None:
            from .sound import Sound

            self._sound = Sound(hardware.open_buzzer(settings["sound"]["pin"]))
            director.events.listeners.append(self._sound)
        self.parts = Parts(hardware, director, self.display, preferences, self.saver, faults)
        if settings["clock"]["rtc_pins"]:
            from .timekeeping.timekeeper import Timekeeper

            bus = hardware.open_clock_bus(*settings["clock"]["rtc_pins"])
            self.parts.timekeeper = Timekeeper(bus, director, self.saver)
        self._session = Session(self.parts)
        self._inbox = Inbox(hardware.port, self.parts.stream)
        self._attract = Attract(director)
        self._buttons = hardware.buttons
        contacts = hardware.buttons.read()
        self._gestures = Gestures(director, contacts)
        mover.sense(contacts, 0)  # a command may come before the first frame
        self.last_frame_ms = now_ms
        self._half_updated = False

    def frame(self, now_ms: int) -> None:
        elapsed_ms = now_ms - self.last_frame_ms & TICKS_MASK
        director, parts = self.director, self.parts
        if parts.journal:
            parts.journal.frame_begins(self.last_frame_ms, now_ms)
        self.last_frame_ms = now_ms
        probe = parts.probe if parts.probe and parts.probe.frames_left else None
        if probe:
            probe.frame_begins()
            self.display.invalidate()
        self._half_updated = not director.mover.can_jump
        contacts = self._buttons.read()
        director.mover.sense(contacts, elapsed_ms)
        self._gestures.update(contacts, elapsed_ms)
        parts.sleep.check_for_sleep()
        director.advance(elapsed_ms)
        self._attract.advance(elapsed_ms)
        self._half_updated = False
        dark = parts.sleep.dark()
        if dark != self.display.dark:
            self.display.set_dark(dark)
            self.saver.save_soon()  # it may have been off
        self.display.update(director.current.scene, elapsed_ms)
        if self._sound:
            self._sound.advance(elapsed_ms, dark or parts.preferences.muted)
        if parts.journal:
            parts.journal.frame_ends()
        parts.stream.advance(elapsed_ms)
        parts.outbox.muted = parts.stream.active
        if probe:
            probe.frame_ends()
        if parts.timekeeper and parts.timekeeper.advance(elapsed_ms):
            self._unlock_heap()
            self._half_updated = True
            parts.timekeeper.place_clock()
            self._half_updated = False
            self._lock_heap()
        if self.saver.due(elapsed_ms):
            self._unlock_heap()
            self.saver.save()
            self._lock_heap()

    def serve(self) -> bool:
        """Do a few milliseconds of serial work at most. False if there is no more just now."""
        inbox, outbox, stream = self._inbox, self.parts.outbox, self.parts.stream
        busy = inbox.complete or inbox.receive()
        # Text goes before the next block, but never into the middle of one. Once it has all gone
        # the turn goes on, because a racing show has new events before every turn.
        if outbox.end and not stream.unsent and outbox.drain() and outbox.end:
            return True
        if inbox.complete:
            self._unlock_heap()
            self._half_updated = True
            self._session.handle(inbox.take_line())
            self._half_updated = False
            self._lock_heap()
        if stream.unsent or not outbox.end:
            busy = stream.send_next() or busy
        if not busy and self.parts.rehearsal and self.parts.rehearsal.has_work():
            self._unlock_heap()
            self.parts.rehearsal.take_turn()
            self._lock_heap()
            return True
        return busy

    def save_on_exit(self) -> None:
        """Ctrl-C may fall inside a command, or after a move is made and before the arm is told.
        A record of that moment would be false, so then the old record stands."""
        if not self._half_updated:
            self.saver.save()

    def _make_mode(self, name: str, director: Director) -> "Mode":
        mode = make_mode(name, director)
        self.saver.register(mode)
        return mode

    def _unlock_heap(self) -> None:
        if self.parts.probe:
            self.parts.probe.loop_pauses()
        micropython.heap_unlock()

    def _lock_heap(self) -> None:
        micropython.heap_lock()
        if self.parts.probe:
            self.parts.probe.loop_resumes()
