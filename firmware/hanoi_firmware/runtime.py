"""Starts the firmware on a Pico, runs its loop, and decides what happens when the loop ends.

Ctrl-C turns the outputs off, and leaves the board at MicroPython's prompt. A crash or a hang
restarts the board. After three of those in a row, or if the config cannot be read, it enters the
*safe state*: the outputs are off, the Pico's own LED blinks, and the prompt is open.
"""

import gc
import json
import os

import machine
import micropython
from micropython import const

from . import CONFIG_FILE
from .core.holds import DARK
from .defaults import with_defaults
from .drivers import watchdog
from .drivers.files import Files
from .drivers.pico import Pico, blink_forever
from .drivers.ticker import Ticker, wait_for_interrupt
from .saving.faults import Faults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .defaults import Settings
    from .device import Device

    # MicroPython's type stubs make ticks opaque, but Device subtracts them as integers.
    def ticks_ms() -> int: ...
else:
    from time import ticks_ms

__all__ = ["run"]  # main.py calls it, so the linker must keep its name

_COLLECT_EVERY_BYTES = const(16_000)
_MOST_FAILURES = const(3)
_HEALTHY_FRAMES = const(60 * 600)  # after these ten minutes, earlier failures no longer count


def run() -> None:
    micropython.alloc_emergency_exception_buf(256)
    # Loading code leaves much garbage, so collect it often. Otherwise the objects that remain would
    # be scattered over the heap, with no gap between them large enough for a buffer.
    gc.threshold(_COLLECT_EVERY_BYTES)
    faults = Faults(Files())
    if watchdog.last_run_hung():
        faults.note("the watchdog restarted a hung board")
    try:
        settings = read_settings()
    except (OSError, ValueError, TypeError, AttributeError):
        _enter_safe_state(faults, f"{CONFIG_FILE} is unreadable; run hanoi flash --config FILE")
        # Without a config, only the saved record can tell whether there are servos. Save any servos
        # as a stopped pointer. If they turn out to be an arm, it will wait for a person to confirm
        # where its disks are.
        keep_servos_stopped(with_defaults({"servos": {"kind": "pointer"}}), Pico(), faults)
        return
    if watchdog.failures() < _MOST_FAILURES:
        _supervise(settings, faults)
        return
    _enter_safe_state(faults, f"stopped after {_MOST_FAILURES} failures in a row")
    # After a hang the LEDs still show the last frame, so darken them. If that fails too, the error
    # appears at the prompt.
    board = Pico()
    board.open(settings)
    board.strips.darken_all()
    board.close()
    keep_servos_stopped(settings, board, faults)


def read_settings() -> "Settings":
    if CONFIG_FILE not in os.listdir("/"):
        return with_defaults({})
    with open("/" + CONFIG_FILE) as file:
        text = file.read()
    if text.count("{") != text.count("}"):
        raise ValueError  # MicroPython's parser would accept a file that was cut short
    return with_defaults(json.loads(text))


def _supervise(settings: "Settings", faults: Faults) -> None:
    board = Pico()
    device = None
    try:
        watchdog.arm()
        board.open(settings)
        from .device import FRAMES_PER_S, Device  # inside `try`, in case the file is damaged

        device = Device(settings, board, ticks_ms())
        gc.collect()
        gc.threshold(gc.mem_free() // 4)  # commands leave garbage too
        device.last_frame_ms = ticks_ms()  # otherwise the show would jump ahead by the loading time
        _loop(device, board.start_ticker(FRAMES_PER_S))
    except KeyboardInterrupt:
        # mpremote and Thonny send Ctrl-C more than once, and the next may land in here.
        while True:
            try:
                _unlock_heap()
                watchdog.disarm()
                board.close()
                if device:
                    device.save_on_exit()
                keep_servos_stopped(settings, board, faults)
                return
            except KeyboardInterrupt:
                pass
    except Exception as error:
        try:
            _unlock_heap()
            board.close()
            device = None  # the crash may have been for lack of memory
            faults.note(_describe(error))
            watchdog.note_crash()
        finally:
            machine.reset()


def _loop(device: "Device", ticker: Ticker) -> None:
    frames = 0
    micropython.heap_lock()
    while True:
        if ticker.due:
            ticker.due = False
            device.frame(ticks_ms())
            watchdog.feed()
            if frames < _HEALTHY_FRAMES:
                frames += 1
                if frames == _HEALTHY_FRAMES:
                    watchdog.clear_failures()
        if not (device.serve() or ticker.due):
            wait_for_interrupt()


def keep_servos_stopped(settings: "Settings", board: Pico, faults: Faults) -> None:
    """Note in the saved record that the servos are stopped, so that they stay still after the next
    start: people who see them still may reach in. A board that is off or asleep needs no such note,
    because it starts that way again."""
    if settings["servos"]["kind"] != "none":
        from .motion import make_mover
        from .saving.saver import Saver

        mover = make_mover(settings, board.pulses)
        saver = Saver(board.files, faults, mover)
        if saver.has_section(mover.section) and not mover.saved_holds() & DARK:
            mover.stop("restarted")
            saver.save()


def _describe(error: Exception) -> str:
    try:
        from .drivers.traceback import describe

        return describe(error)
    except Exception:  # that module may be damaged too
        return repr(error)


def _unlock_heap() -> None:
    """Unlock the heap, whether or not it was locked when the exception came. Locks nest."""
    micropython.heap_lock()
    while micropython.heap_unlock():
        pass


def _enter_safe_state(faults: Faults, reason: str) -> None:
    watchdog.disarm()
    faults.note(reason)
    print("hanoi:", reason)
    blink_forever()
