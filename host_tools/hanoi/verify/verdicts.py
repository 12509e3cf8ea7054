"""Verdicts on a board, in words and as JSON."""

from dataclasses import asdict
from typing import Any

from hanoi.drawing import towers
from hanoi.puzzle.judge import WrongMoveError
from hanoi.puzzle.moves import counted, stacks_of
from hanoi.verify.running import RunningVerdict
from hanoi.verify.verdict import Tally, Verdict


def failure(wrong: WrongMoveError) -> str:
    moment = "After" if wrong.stage == "picture" else "Before"
    return (
        f"{wrong}\nStage: {wrong.stage}, with {counted(len(wrong.position), 'disk')}.\n"
        f"Expected {wrong.expected}, got {wrong.got}.\n\n"
        f"{moment} that move, the towers should be:\n\n{towers.draw(wrong.position)}"
    )


def what_was_checked(verdict: Verdict) -> str:
    """The lines that follow a Right."""
    lines = [f"Rehearsed show: {_tally(verdict.rehearsed)}."]
    if verdict.live.events or verdict.live.frames:
        lines.append(f"Real outputs: {_tally(verdict.live)}.")
    return "\n".join(lines)


def running(verdict: RunningVerdict) -> str:
    """One line."""
    if wrong := verdict.wrong:
        return f"Wrong {wrong.stage} at move {wrong.number:,}: {wrong.reason}."
    if verdict.gap:
        return f"No verdict: some of it went unseen. Right so far: {_tally(verdict.tally)}."
    return f"Right: {_tally(verdict.tally)}."


def as_json(verdict: Verdict) -> dict[str, Any]:
    facts = {
        "ok": verdict.ok,
        "moves": verdict.moves,
        "seconds": round(verdict.seconds, 3),
        "rehearsed": asdict(verdict.rehearsed),
        "live": asdict(verdict.live),
    }
    if wrong := verdict.wrong:
        facts["failure"] = {
            "stage": wrong.stage,
            "move": wrong.number,
            "expected": wrong.expected,
            "got": wrong.got,
            "reason": wrong.reason,
            "towers": stacks_of(wrong.position),
        }
    return facts


def _tally(tally: Tally) -> str:
    parts = [counted(tally.moves, "move"), counted(tally.events, "event")] * bool(tally.events)
    parts.append(counted(tally.pictures, "LED picture"))
    parts += [f"the servo pulses of {counted(tally.arm_moves, 'move')}"] * bool(tally.arm_moves)
    parts += ["the current limit"] * bool(tally.frames)
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
