"""The watchdog, and a count of failed runs in its scratch registers.

Those survive a restart but not a power cut, so a boot loop wears no flash to be counted,
and unplugging the board always gives it a fresh start.
"""

import sys

import machine
import micropython
from micropython import const

_TIMEOUT_MS = const(5000)
_BASE = 0x400D8000 if "RP2350" in sys.implementation._machine else 0x40058000
_CONTROL = const(0)
_FAILURES = const(3)  # word offsets; the boot ROM uses only scratch registers 4 to 7
_RUNNING = const(4)
_MARK = const(0x48A100)  # tells our values from another program's

_watchdog: machine.WDT | None = None


@micropython.viper
def _read(word: int) -> int:
    return ptr32(uint(_BASE))[word] & 0x3FFFFFFF


@micropython.viper
def _write(word: int, value: int) -> object:
    ptr32(uint(_BASE))[word] = value


def failures() -> int:
    count = _read(_FAILURES) - _MARK
    return count if 0 <= count < 256 else 0


def last_run_hung() -> bool:
    return _read(_RUNNING) == _MARK


def arm() -> None:
    """Start the watchdog. This run counts as a failure until it is forgiven or disarmed."""
    global _watchdog
    _write(_FAILURES, _MARK + failures() + 1)
    _write(_RUNNING, _MARK)
    _watchdog = machine.WDT(timeout=_TIMEOUT_MS)


def feed() -> None:
    if _watchdog:
        _watchdog.feed()


def forgive() -> None:
    """Forget the failures before this run."""
    _write(_FAILURES, _MARK + 1)


def note_crash() -> None:
    _write(_RUNNING, 0)


def disarm() -> None:
    """MicroPython has no call for this. Left armed, it would reboot the board during a copy."""
    _write(_CONTROL, _read(_CONTROL))  # writes bit 30, the enable, back as 0
    _write(_FAILURES, 0)
    _write(_RUNNING, 0)
