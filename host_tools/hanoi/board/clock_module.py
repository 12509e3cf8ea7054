"""Sentences about the state of a board's DS3231 clock module."""

from datetime import datetime, timedelta, timezone

from hanoi.errors import Problem, Run, Wording
from hanoi.protocol.status import Status

_CHECK = Run("wiring", "Check clock.rtc_pins and its four wires. To see where they go, {}.")
# For each faulty value of `rtc` in the status: what is wrong, and what to do.
FAULTS = {
    "missing": Problem("The clock module does not answer.", _CHECK),
    "stuck": Problem("The clock module's SDA or SCL is held low, or it has no power.", _CHECK),
    "garbled": Problem(
        "The clock module's answers disagree. Reseat its wires, and keep them short."
    ),
    "unset": Problem(
        "The clock module has no time: it is new, or its battery is flat.",
        Run("clock", "Unless it is new, change its CR2032 cell. Then {}."),
    ),
    "stopped": Problem(
        "The clock module's time has stopped, so the board goes by its own crystal.",
        Run("clock", "{}. If it stops again, replace the module."),
    ),
    "behind": Problem(
        "The clock module is over an hour behind the 64-disk clock, which ignores it.",
        Run("clock", "{}. If that is not enough, set the 64-disk clock's starting date again."),
    ),
}


def summary(status: Status, wording: Wording | None = None) -> list[str]:
    """A line with the module's fault or its time, or no line if the board has no module."""
    if status.rtc in FAULTS:
        return [FAULTS[status.rtc].worded(wording or Wording())]
    if status.unix_s is None:
        return []
    zone = timezone(timedelta(minutes=status.utc_offset_min or 0))
    now = f"{datetime.fromtimestamp(status.unix_s, zone):%a %Y-%m-%d %H:%M:%S %Z}"
    return [f"Clock module {now}" + (f", time zone {status.zone}" if status.zone else "")]
