"""The watchdog, which restarts the chip unless it is fed in time, and a count of failed runs.

The count is kept in the watchdog's scratch registers, which survive a restart but not a power cut.
So counting wears no flash, and unplugging the board always gives it a fresh start.
"""

import sys

from machine import WDT, mem32
from micropython import const

_TIMEOUT_MS = const(5000)
_CONTROL = 0x400D8000 if "RP2350" in sys.implementation._machine else 0x40058000
_ENABLE = 1 << 30
_FAILURES = _CONTROL + 12  # scratch register 0; the boot ROM uses only 4 to 7
_RUNNING = _CONTROL + 16
_MARK = const(0x48A100)  # added to stored values, to tell them from another program's data

_watchdog: WDT | None = None


def failures() -> int:
    count = mem32[_FAILURES] - _MARK
    return count if 0 <= count < 256 else 0


def last_run_hung() -> bool:
    return mem32[_RUNNING] == _MARK


def arm() -> None:
    """Start the watchdog, and count this run as a failure in advance, since a run that hangs could
    not count itself. `disarm` takes that back."""
    global _watchdog
    mem32[_FAILURES] = _MARK + failures() + 1
    mem32[_RUNNING] = _MARK
    _watchdog = WDT(timeout=_TIMEOUT_MS)


def feed() -> None:
    if _watchdog:
        _watchdog.feed()


def timeout_ms() -> int:
    """0 if the watchdog is off. An RP2040 cannot read back how much of its timeout is left."""
    return _TIMEOUT_MS if mem32[_CONTROL] & _ENABLE else 0


def clear_failures() -> None:
    """Forget the earlier failures, once this run has lasted long enough to be called healthy."""
    mem32[_FAILURES] = _MARK + 1


def note_crash() -> None:
    """Record that this run is ending in an exception, so that it is not taken for a hang."""
    mem32[_RUNNING] = 0


def disarm() -> None:
    """Stop the watchdog, which MicroPython has no call for. If it went on at the REPL, it would
    restart the board while files were being copied to it."""
    mem32[_CONTROL] &= _ENABLE - 1
    mem32[_FAILURES] = 0
    mem32[_RUNNING] = 0
