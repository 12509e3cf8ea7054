"""Runs the firmware inside a user's own MicroPython program, in place of runtime.py's loop.

While a library call such as `board.move` waits for the board, that call draws the frames. Between
calls a timer draws them, so the stop button is still watched and idle servos still go limp. The
serial port is left to the prompt, and the watchdog is off, since the user's code may block for as
long as it likes.
"""

import gc

import machine
import micropython
from micropython import const

from .commands import load_topic
from .commands.arguments import Request
from .core import RefusalError
from .device import FRAMES_PER_S, Device
from .drivers.pico import Pico
from .drivers.ticker import wait_for_interrupt
from .modes.script import Script
from .runtime import keep_servos_stopped, read_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .runtime import ticks_ms
else:
    from time import ticks_ms

_BACKGROUND_FRAME_MS = const(33)  # half the usual rate leaves more time for the user's code
_FIRST_DISKS = const(3)  # the size of the tower that is shown until the program sets one up


class EmbeddedDevice:
    """The firmware, driven by a user's program. Call its methods inside a `with` block. Any
    exception in the block other than RefusalError closes the device, which darkens the LEDs and
    turns the servos off."""

    def __init__(self) -> None:
        self.is_open = False
        # The exception that closed the device during a frame drawn by the timer, if there was one.
        self.failure: BaseException | None = None
        self._in_use = True
        self._needs_save = False
        self._pico = Pico()
        self._timer = machine.Timer(-1)
        self._on_timer = self._draw_in_background  # taking a bound method allocates

    def open(self) -> None:
        settings = read_settings()
        self._pico.open(settings)
        gc.collect()
        self.device = device = Device(settings, self._pico, ticks_ms())
        self.is_open = self._needs_save = True
        self.script = script = Script(device.director)
        script.never_times_out = script.is_over = True
        if device.director.mover.can_jump:
            script.table.set_up_tower(_FIRST_DISKS, device.director.rulebook.chosen)
        self._keep_script_on_view()
        device.last_frame_ms = ticks_ms()
        self._ticker = self._pico.start_ticker(FRAMES_PER_S)
        self.draw()  # this reads any clock module, so the opening hours are known

    def __enter__(self) -> None:
        """Stop the timer, so that the caller can use the methods below."""
        self._in_use = True
        self._timer.deinit()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error is None or isinstance(error, RefusalError):
            self._timer.init(period=_BACKGROUND_FRAME_MS, callback=self._on_timer)
            self._in_use = False
            return
        try:
            self.close(error)
        # The RuntimeError means that the stack is full. Have the timer close the device later, when
        # the stack has unwound.
        except RuntimeError:
            self._timer.init(period=_BACKGROUND_FRAME_MS, callback=lambda _: self.close(error))
        if isinstance(error, RuntimeError) and not error.args:
            # A frame runs with the heap locked, so MicroPython could not store this message.
            raise RuntimeError("maximum recursion depth exceeded")

    def carry_out(self, words: list[str]) -> "str | list[str] | None":
        """Run a serial command."""
        if self._ticker.due:
            self.draw()  # so that the command sees the stop button as it is now
        request = Request(words)
        request.channel, request.rulebook = self.device.channel, self.device.director.rulebook
        result = load_topic(words[0].lower() if words else "").carry_out(self.device.parts, request)
        if result is None or isinstance(result, (str, list)):
            return result
        try:
            while True:  # a slow command is a generator, which works in turns
                next(result)
        except StopIteration as end:
            return end.value

    def draw(self, when_due: bool = False) -> None:
        while when_due and not self._ticker.due:
            wait_for_interrupt()
        self._ticker.due = False
        micropython.heap_lock()
        try:
            self.device.frame(ticks_ms())
        finally:
            # This is runtime._unlock_heap, written out because the stack may have no room for a
            # call.
            micropython.heap_lock()
            while micropython.heap_unlock():
                pass
        self._keep_script_on_view()

    def close(self, cause: object = None) -> None:
        """Turn the outputs off and save. If `cause` is Ctrl-C, the servos also stay stopped after
        the next start, as they do when the normal firmware is interrupted.

        Thonny sends Ctrl-C more than once, and the next may land in here.
        """
        while True:
            try:
                self._in_use, self.is_open = True, False
                self._timer.deinit()
                self._pico.close()
                if self._needs_save:
                    device = self.device
                    device.save_on_exit()
                    if isinstance(cause, KeyboardInterrupt):
                        keep_servos_stopped(device.settings, self._pico, device.parts.faults)
                    self._needs_save = False
                    del self.device, self.script  # a later connection needs their memory
                return
            except KeyboardInterrupt:
                pass

    def _draw_in_background(self, _timer: machine.Timer) -> None:
        """The timer's callback. MicroPython would only print an exception from here and carry on,
        so it is stored in `failure`, and the program's next call raises it."""
        try:
            if not self._in_use:
                self.draw()
        except BaseException as error:
            self.failure = error
            self.close(error)

    def _keep_script_on_view(self) -> None:
        """Switch back to the script mode if the board has left it, as it does on falling asleep.
        Otherwise the show could start the servos while the user is at the prompt. A board that is
        dark stays dark."""
        director, sleep = self.device.director, self.device.parts.sleep
        if director.current.underlying() is not self.script:
            power = sleep.power()
            director.switch_to(self.script)
            if power != "on":
                sleep.rest(power == "off")
