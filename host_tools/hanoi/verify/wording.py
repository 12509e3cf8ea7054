"""Verdicts on a board, in words and as JSON."""

from dataclasses import asdict
from typing import Any

from hanoi.drawing import towers
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import counted, stacks_of
from hanoi.verify.running import RunningVerdict
from hanoi.verify.verdict import Coverage, Tally, Verdict, WrongBoardError


def failure(wrong: WrongMoveError) -> str:
    comparison = f"Expected {wrong.expected}, got {wrong.got}."
    if isinstance(wrong, WrongBoardError):
        return f"{wrong}\nStage: {wrong.stage}.\n{comparison}\n{wrong.advice}".strip()
    moment = "After" if wrong.stage == "picture" else "Before"
    return (
        f"{wrong}\nStage: {wrong.stage}, with {counted(len(wrong.position), 'disk')}.\n"
        f"{comparison}\n\n{moment} that move, the towers should be:\n\n{towers.draw(wrong.position)}"
    )


def incomplete(verdict: Verdict) -> str:
    """The first line for a check that ended early or missed something."""
    seen = f"{counted(verdict.moves, 'move')} in {duration(verdict.seconds)}"
    return f"No verdict. {verdict.incomplete} Nothing was wrong in what was seen: {seen}."


def what_was_checked(verdict: Verdict, name_commands: bool = True) -> str:
    """The lines that follow the verdict "Right", which list what was and was not checked. The web
    page turns off `name_commands`, since its users cannot run the tool's commands.
    """
    coverage, lines = verdict.coverage, []
    for title, tally in ("Rehearsed show", verdict.rehearsed), ("Real outputs", verdict.live):
        if tally.events or tally.frames:
            lines.append(f"{title}: {_tally(tally)}.")
    pins = _listed([f"GP{pin}" for pin in sorted(coverage.pins)])
    if also := [f"the signal at {pins}"] * bool(pins) + list(coverage.checked.values()):
        lines.append(f"Also right: {'; '.join(also)}.")
    lines.append(f"Not checked: {_unchecked(coverage, name_commands)}.")
    return "\n".join(lines + [f"Note: {remark}" for remark in dict.fromkeys(coverage.remarks)])


def running(verdict: RunningVerdict) -> str:
    """The verdict so far, as one line for `hanoi watch`."""
    if isinstance(wrong := verdict.wrong, WrongBoardError):
        return str(wrong)
    if wrong:
        return f"Wrong {wrong.stage} at move {wrong.number:,}: {wrong.reason}."
    if verdict.gap:
        return f"No verdict: some of it went unseen. Right so far: {_tally(verdict.tally)}."
    return f"Right: {_tally(verdict.tally)}."


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    parts = [
        f"{count} {unit}"
        for count, unit in ((hours, "h"), (minutes, "min"), (seconds, "s"))
        if count
    ]
    return " ".join(parts) or "0 s"


def as_json(verdict: Verdict) -> dict[str, Any]:
    coverage = verdict.coverage
    facts = {
        "ok": verdict.ok,
        "time": verdict.time.isoformat(timespec="seconds"),
        "serial": verdict.serial,
        "build": verdict.build,
        "moves": verdict.moves,
        "seconds": round(verdict.seconds, 3),
        "rehearsed": asdict(verdict.rehearsed),
        "live": asdict(verdict.live),
        "pins": sorted(coverage.pins),
        "checked": list(coverage.checked),
        "unchecked": list(coverage.unchecked),
        "remarks": list(dict.fromkeys(coverage.remarks)),
        "restarts": verdict.restarts,
        "gaps": verdict.gaps,
    }
    if wrong := verdict.wrong:
        facts["failure"] = {
            "stage": wrong.stage,
            "move": wrong.number,
            "expected": wrong.expected,
            "got": wrong.got,
            "reason": wrong.reason,
            "towers": stacks_of(wrong.position),
            "advice": wrong.advice if isinstance(wrong, WrongBoardError) else "",
        }
    elif verdict.incomplete:
        facts["error"] = verdict.incomplete
    return facts


def _unchecked(coverage: Coverage, name_commands: bool) -> str:
    by_command: dict[str, list[str]] = {}
    for what, command in coverage.unchecked.values():
        by_command.setdefault(command, []).append(what)
    return "; ".join(
        f"{_listed(things)} (`hanoi {command}` does)"
        if command and name_commands
        else "; ".join(things)
        for command, things in by_command.items()
    )


def _tally(tally: Tally) -> str:
    parts = [counted(tally.moves, "move"), counted(tally.events, "event")] * bool(tally.events)
    parts.append(counted(tally.pictures, "LED picture"))
    if servo_moves := tally.arm_moves + tally.pointer_moves:
        parts.append(f"the servo pulses of {counted(servo_moves, 'move')}")
    parts += [counted(tally.notes, "sound")] * bool(tally.notes)
    parts += ["the current limit"] * bool(tally.frames)
    return _listed(parts)


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
