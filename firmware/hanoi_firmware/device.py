"""Builds the firmware's parts from the config, and runs them.

This is everything except the drivers and the loop, so it is the same on a Pico and on the virtual
board. The loop calls `frame` 60 times a second, and `serve` in between, with the heap locked.
"""

import micropython

from . import TICKS_MASK
from .core.director import Director
from .core.holds import DARK
from .lights.display import Display
from .modes import make_mode
from .modes.sleep import Sleep
from .motion import make_mover
from .preferences import Preferences
from .protocol.jobs import TIMEOUT_MS, Jobs
from .saving.faults import Faults
from .saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
        self.saver.register(director.rulebook)
        # The show is made first, because its saved data says where an arm's real disks are.
        director.mode("show")
        self.saver.register(director)
        self.display = Display(settings["leds"], hardware.strips)
        preferences = Preferences(settings, self.display)
        self.saver.register(preferences)
        # With opening hours, the LEDs stay dark until the clock module has been read.
        was_dark = self.saver.has_section(Sleep.section) or mover.saved_holds() & DARK
        self.display.set_dark(bool(was_dark or settings["written"]["open_minutes"]))
        self.display.update(director.current.scene, 0)

        # The LEDs are lit, so the rest can take its time to load.
        jobs = Jobs(self.display.frame_bytes, crowded=not mover.can_jump)
        from .commands import load_topic
        from .commands.session import Session
        from .core.gestures import Gestures
        from .lights.overlay import Overlay
        from .modes.attract import Attract
        from .parts import Parts
        from .protocol.channel import Channel

        self.display.overlay = Overlay(self.display.towers, settings["words"])
        director.mode("play")
        if self.saver.has_section(b"C"):
            # A clock that has been started keeps counting, even while another mode is shown.
            director.mode("clock")
        director.mode("menu")
        if mover.has_servos:
            director.mode("attention")
        director.mode("sleep")
        mover.attach(director)
        director.events.listeners.append(self.saver)
        self._sound = None
        if settings["sound"]["pin"] is not None:
            from .sound import Sound

            self._sound = Sound(hardware.open_buzzer(settings["sound"]["pin"]), director)
            director.events.listeners.append(self._sound)
        self.parts = Parts(hardware, director, self.display, preferences, self.saver, faults)
        if settings["clock"]["rtc_pins"]:
            from .timekeeping.timekeeper import Timekeeper

            bus = hardware.open_clock_bus(*settings["clock"]["rtc_pins"])
            self.parts.timekeeper = Timekeeper(bus, director, self.saver)
        self.channel = Channel(hardware.port, director.events, jobs, hardware.unloader)
        self._session = Session(self.parts, self.channel)
        self._attract = Attract(director)
        self._buttons = hardware.buttons
        contacts = hardware.buttons.read()
        self._gestures = Gestures(director, contacts)
        mover.sense(contacts, 0)  # a command may come before the first frame
        self.last_frame_ms = now_ms
        self._half_updated = False
        self._unload_in_ms = 0  # until unused code is unloaded; each command restarts it
        if settings["servos"]["kind"] != "none":
            load_topic("stop")  # kept loaded, so that `stop` works however little memory is free
        hardware.unloader.keep_loaded()

    def frame(self, now_ms: int) -> None:
        elapsed_ms = now_ms - self.last_frame_ms & TICKS_MASK
        director, parts, channel = self.director, self.parts, self.channel
        for job in channel.jobs.running:
            job.frame_begins(self.last_frame_ms, now_ms)
        self.last_frame_ms = now_ms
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
            self.saver.save_soon()  # whether the board is off is part of the saved record
        self.display.update(director.current.scene, elapsed_ms)
        if self._sound:
            self._sound.advance(elapsed_ms, dark or parts.preferences.muted)
        for job in channel.jobs.running:
            job.frame_ends()
        if parts.timekeeper and parts.timekeeper.advance(elapsed_ms):
            self._with_heap(Device._sync_clock)
        if self.saver.due(elapsed_ms):
            self._with_heap(Device._save)
        if channel.jobs.advance(elapsed_ms):
            self._with_heap(Device._end_unused_jobs)
        if self._unload_in_ms > 0 and not channel.jobs.running:
            self._unload_in_ms -= elapsed_ms
            if self._unload_in_ms <= 0:
                self._with_heap(Device._unload)

    def serve(self) -> bool:
        """Do a few milliseconds of serial work at most. False if there is no more just now."""
        inbox, outbox = self.channel.inbox, self.channel.outbox
        sender = inbox.sender
        busy = inbox.complete or inbox.receive()
        # Text goes before the next block, but never into the middle of one. Once all the text has
        # gone this call carries on, because a very fast show queues new text before every call, and
        # blocks would otherwise never be sent.
        if outbox.end and not (sender and sender.unsent) and outbox.drain() and outbox.end:
            return True
        if inbox.complete:
            self._with_heap(Device._answer)
            sender = inbox.sender
        if sender and (sender.unsent or not outbox.end):
            busy = sender.send_next() or busy
        if not busy:
            for job in self.channel.jobs.running:
                if job.has_work():
                    self._with_heap(Device._give_jobs_a_turn)
                    return True
        return busy

    def save_on_exit(self) -> None:
        """Save after Ctrl-C, unless that interrupted a change of state. For example, the table may
        have made a move that the arm has not been told of. The older record is then kept."""
        if not (self._half_updated or self._session.is_changing_state):
            self.saver.save()

    def _make_mode(self, name: str, director: Director) -> "Mode":
        mode = make_mode(name, director)
        self.saver.register(mode)
        return mode

    def _with_heap(self, work: "Callable[[Device], None]") -> None:
        """Unlock the heap, and call one of the methods below. It is passed as `Device._save`,
        because writing `self._save` would allocate a bound method while the heap is locked."""
        for job in self.channel.jobs.running:
            job.heap_unlocks()
        micropython.heap_unlock()
        try:
            work(self)
        except MemoryError:
            self._recover_memory()  # never in the loop
        micropython.heap_lock()
        for job in self.channel.jobs.running:
            job.heap_locks()

    def _answer(self) -> None:
        self._unload_in_ms = TIMEOUT_MS
        self._session.take_turn()
        self.parts.hardware.unloader.unload_if_crowded()
        if self.director.mover.must_save_now() and self.saver.due(0):
            self._save()  # before the reply goes out, so that `ok` means that a stop is in flash

    def _sync_clock(self) -> None:
        assert self.parts.timekeeper
        self._half_updated = True
        self.parts.timekeeper.sync_clock()
        self._half_updated = False

    def _save(self) -> None:
        try:
            self.saver.save()
        except MemoryError:
            self.channel.free_memory(
                TIMEOUT_MS
            )  # unlike `_recover_memory`, this keeps the jobs that are in use
            self.saver.save()

    def _give_jobs_a_turn(self) -> None:
        for job in self.channel.jobs.running:
            if job.has_work():
                job.take_turn()

    def _end_unused_jobs(self) -> None:
        self.channel.free_memory(TIMEOUT_MS)

    def _unload(self) -> None:
        self._session.forget_long_reply()
        self.channel.free_memory(0)

    def _recover_memory(self) -> None:
        """Called after a MemoryError. End the jobs that a host has started, and unload unused code,
        so that the board can carry on without a restart."""
        self._half_updated = False
        self.channel.free_memory(0)
        self.saver.save_soon()  # it may have been a save that failed
