"""A board's status and scores, as sentences."""

from datetime import datetime, timedelta

from hanoi.board import clock_module
from hanoi.errors import Problem, Run
from hanoi.protocol.scores import Scores
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import CLASSIC, counted
from hanoi.puzzle.reference import tower_moves
from hanoi.puzzle.wording import duration
from hanoi_firmware.defaults import SERVO_NAMES

_CONFIRM = Run(
    "send confirm", "Take any disk out of its head, stack the disks as the LEDs show, and {}."
)
_RUN = Run("send run", "When its way is clear, {}.")
# For each value of an arm's `why` in the status: why it waits, and what to do.
ARM_NEEDS = {
    "no-calibration": Problem("The arm is not calibrated.", Run("calibrate")),
    "stop-button": Problem(
        "The stop button stopped the arm, or its wire is broken. Release it.",
        Run("send run", "Then turn the staff key and turn it back, or {}."),
    ),
    "staff-key": Problem("The staff key is turned. The arm goes on when you turn it back."),
    "no-supply": Problem(
        "The servos have no power. They go on 2 seconds after their supply is switched on."
    ),
    "no-supply-wire": Problem(
        "Nothing is wired to servos.power_pin, so the arm cannot tell whether its servos have power.",
        Run("wiring", "Add the wire and its two resistors. To see how, {}."),
    ),
    "button": Problem("A button stopped the arm.", _RUN),
    "stop-command": Problem("The stop command stopped the arm.", _RUN),
    "restarted": Problem("The arm was standing still when the board restarted, so it waits.", _RUN),
    "supply-cut": Problem("The servos lost their power in the middle of a move.", _CONFIRM),
    "never-confirmed": Problem("The arm has not been told where the disks are.", _CONFIRM),
    "interrupted": Problem("A power cut, crash or Ctrl-C came in the middle of a move.", _CONFIRM),
    "long-stop": Problem("The arm was stopped for over 10 seconds, and went limp.", _CONFIRM),
    "released": Problem("The arm was released, so the disks may have been moved.", _CONFIRM),
    "jogged": Problem("A servo was jogged, so the disks may have been moved.", _CONFIRM),
    "damaged-record": Problem("The board's saved record was damaged.", _CONFIRM),
    "cannot-save": Problem("The board cannot save, so delete some of its files.", _CONFIRM),
    "new-position": Problem("The puzzle has been changed.", _CONFIRM),
}
_POINTER_NEEDS = {
    "no-supply": ARM_NEEDS["no-supply"],
    "cannot-save": Problem(
        "The board cannot save, so the pointer waits. Delete some of its files.", _RUN
    ),
}
_SLIGHTLY_DIMMED_TO = range(60, 100)  # dimming to these percentages is barely visible
# A sentence for each value of `power` in the status, other than "on".
DARK = {
    "asleep": "The board is asleep.",
    "closed": "The board is asleep outside its opening hours.",
    "off": "The board is switched off.",
}


def full_report(status: Status, scores: Scores) -> str:
    """The text of the `status` command for a single board."""
    lines = summary(status)
    if status.servos:
        lines.append(servo_summary(status))
    if advice := how_to_wake(status):
        lines.append(advice)
    lines += [
        settings_summary(status),
        *clock_module.summary(status),
        *scores_summary(scores, status.rules),
    ]
    return "\n".join(lines)


def short_report(status: Status) -> str:
    """One board's row in a list of several, and a further line for each thing that needs a person."""
    row = f"{status.mode.title()}, {status.state}: {counted(status.disks, 'disk')}"
    row += f"{_under(status.rules)}, move {status.move:,}" + (
        "" if status.power == "on" else f"; {status.power}"
    )
    needs = servo_problem(status), clock_module.FAULTS.get(status.rtc or "")
    return "\n".join([row, *(str(need) for need in needs if need)])


def summary(status: Status) -> list[str]:
    """A board's status, in three lines."""
    head = f"{status.mode.title()}, {status.state}: {counted(status.disks, 'disk')} to {status.to}"
    head += _under(status.rules)
    if status.move_ms is None:
        minutes, seconds = divmod((status.time_ms or 0) // 1000, 60)
        return [
            head + (f", holding the top disk of {status.held}" if status.held else ""),
            f"Moves made {status.move:,}, moves left {status.left:,}, minimum {status.minimum:,}",
            f"Time {minutes}:{seconds:02}",
        ]
    year = status.ends_year
    ending = f", ending in the year {year:{',' if year > 9999 else ''}}" if year else ""
    return [
        f"{head}, {status.move_ms:,} ms a move, next {status.next or 'none'}",
        f"Move {status.move:,} of {status.move + status.left:,}{_since(status.since_s)}",
        f"Time left {duration(status.left * status.move_ms / 1000)}{ending}",
    ]


def _under(rules: str) -> str:
    return "" if rules == CLASSIC else f", {rules} rules"


def _since(since_s: int | None) -> str:
    if since_s is None:
        return ""
    try:
        date = datetime(1970, 1, 1) + timedelta(seconds=since_s)
    except OverflowError:  # the serial command takes dates beyond the years 1 to 9999
        return f", counting from Unix time {since_s}"
    return f", counting from {date.isoformat(' ').removesuffix(' 00:00:00')} UTC"


def how_to_wake(status: Status) -> str:
    """Why the board is dark and how to wake it, or "" if it is awake."""
    return f"{DARK[status.power]} `hanoi send on` wakes it." if status.power in DARK else ""


def slight_limit_percent(status: Status) -> int | None:
    """If max_ma dims the LEDs only slightly, their real brightness in percent. Otherwise None."""
    if status.level and status.dimmed_to in _SLIGHTLY_DIMMED_TO:
        return round(status.level * 100 / 255)
    return None


def settings_summary(status: Status) -> str:
    light = f"{status.brightness}%"
    if percent := slight_limit_percent(status):
        light = f"{percent}%, the most that max_ma allows"
    elif status.dimmed_to != 100:
        light += f", dimmed to {status.dimmed_to}% of that by max_ma"
    sound = f"; sound {status.sound}" if status.sound else ""
    return f"Brightness {light}; {status.palette} colours{sound}"


def scores_summary(scores: Scores, rules: str = CLASSIC) -> list[str]:
    """`rules` are those that the best games were played under."""
    lines = [f"Games {scores.games:,}, won {scores.wins:,}, perfect {scores.perfect:,}"]
    for disks, (moves, time_ms) in scores.best.items():
        minimum = tower_moves(disks, rules)
        best = f"{counted(moves, 'move')} (minimum {minimum:,}) in {time_ms / 1000:.1f} s"
        lines.append(f"Best with {counted(disks, 'disk')}{_under(rules)}: {best}")
    return lines


def servos_need(status: Status) -> str:
    """Why the servos wait for a person, and what to do. Empty if they do not."""
    return str(servo_problem(status) or "")


def servo_problem(status: Status) -> Problem | None:
    if not status.why:
        return None
    if status.has_arm:
        return ARM_NEEDS[status.why]
    return _POINTER_NEEDS.get(status.why, Problem("The pointer has been stopped.", _RUN))


def servo_summary(status: Status) -> str:
    servos = zip(SERVO_NAMES, status.pulses_us or (), strict=False)
    parts = [f"{name} {f'{width} µs' if width else 'released'}" for name, width in servos]
    need = f"\n{servos_need(status)}" if status.why else ""
    return f"Servos {status.servos}: {', '.join(parts)}{need}"
