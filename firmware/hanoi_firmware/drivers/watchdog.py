"""The watchdog, and a count of failed runs in its scratch registers.

Those survive a restart but not a power cut, so a boot loop wears no flash to be counted,
and unplugging the board always gives it a fresh start.
"""

import sys

from machine import WDT, mem32
from micropython import const

_TIMEOUT_MS = const(5000)
_CONTROL = 0x400D8000 if "RP2350" in sys.implementation._machine else 0x40058000
_ENABLE = 1 << 30
_FAILURES = _CONTROL + 12  # scratch register 0; the boot ROM uses only 4 to 7
_RUNNING = _CONTROL + 16
_MARK = const(0x48A100)  # tells our values from another program's

_watchdog: WDT | None = None


def failures() -> int:
    count = mem32[_FAILURES] - _MARK
    return count if 0 <= count < 256 else 0


def last_run_hung() -> bool:
    return mem32[_RUNNING] == _MARK


def arm() -> None:
    """Start the watchdog. This run counts as a failure until it is forgiven or disarmed."""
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


def forgive() -> None:
    """Forget the failures before this run."""
    mem32[_FAILURES] = _MARK + 1


def note_crash() -> None:
    mem32[_RUNNING] = 0


def disarm() -> None:
    """MicroPython has no call for this. Left armed, it would reboot the board during a copy."""
    mem32[_CONTROL] &= _ENABLE - 1
    mem32[_FAILURES] = 0
    mem32[_RUNNING] = 0
