"""What the page draws of a board, real or virtual, and how it uses that board's controls."""

from base64 import b64encode

from hanoi.board import clock_module, controls, wording
from hanoi.board.client import View
from hanoi.drawing.colours import TO_SCREEN
from hanoi.errors import Problem, Run
from hanoi.protocol.status import Status
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, PEGS, counted
from hanoi.puzzle.rules import RULES
from hanoi.puzzle.wording import duration
from hanoi_web import Json
from hanoi_web.places import count_in, is_tower
from hanoi_web.wording import for_page


def frame_of(view: View, goal: str = "") -> Json:
    """The picture and the status for the page to draw. `goal` is the position to reach. By default
    it is a full tower on the board's target peg.
    """
    pixels = b64encode(view.pixels.translate(TO_SCREEN)).decode()
    return {
        "picture": {"width": view.width, "height": view.height, "pixels": pixels},
        "status": _status(view.status, goal or view.status.to * view.status.disks),
    }


def plan_for(status: Status, control: str, arguments: list[str]) -> controls.Plan:
    if control == "seek":
        return controls.seek(status, count_in(arguments[0]))
    return controls.CONTROLS[control](status, *arguments)


def note_of(plan: controls.Plan) -> Json:
    if not plan.note:
        return {}
    hint = plan.hint and {"from": plan.hint.source, "to": plan.hint.target}
    return {"note": {"text": plan.note, "wrongPeg": plan.refused_peg, "hint": hint}}


def _status(status: Status, goal: str) -> Json:
    move_ms = status.move_ms or 0
    return {
        "playing": status.mode == "play",
        "state": status.state,
        "rules": status.rules,
        "position": status.position,
        "to": goal[0] if is_tower(goal) else "",
        "move": str(status.move),
        "left": str(status.left),
        "minimum": str(status.minimum or 0),
        "held": status.held or "",
        "moveMs": move_ms,
        "timeLeft": duration(status.left * move_ms / 1000),
        "advice": _advice(status, goal) if status.mode == "play" else "",
        "controls": controls.available(status),
        "hasServos": bool(status.servos),
        "attention": for_page(problem) if (problem := _needs_person(status)) else None,
    }


def _advice(status: Status, goal: str) -> str:
    if status.state == "won":
        return _win_in_words(status, goal)
    if status.state == "choosing":
        return "The board's menu is open. Tap A or C to choose the number of disks, and B to play."
    if status.state == "finishing":
        return "Nobody has played for a while, so the board is finishing the game."
    if status.held:
        return f"Now choose a peg for the disk from {status.held}."
    aim = f"Move the tower to {goal[0]}" if is_tower(goal) else f"Reach the position {goal}"
    paused = "Paused. " if status.state == "paused" else ""
    if status.rules != CLASSIC:
        return f"{paused}{aim}. A disk may go {RULES[status.rules].summary}."
    return f"{paused}{aim}. Tap or drag, and never put a disk on a smaller one."


def _win_in_words(status: Status, goal: str) -> str:
    minimum = status.minimum or 0
    if status.helped:
        return f"Solved, with help. Can you do it alone, in {counted(minimum, 'move')}?"
    if status.move > minimum:
        return f"Solved! It can be done in {counted(minimum, 'move')}."
    towers = (peg * status.disks for peg in PEGS if peg * status.disks != goal)
    routes = (reference.between(tower, goal, status.rules) for tower in towers)
    is_whole_tower = is_tower(status.origin or goal) and minimum >= min(
        map(reference.length, routes)
    )
    if not (status.perfect and is_whole_tower):
        return "Solved, by the shortest way from where you began. Now try a whole tower."
    return "Solved, in the fewest moves there are!"


def _needs_person(status: Status) -> Problem | None:
    if status.why:
        return wording.servo_problem(status)
    if status.rtc in clock_module.FAULTS:
        return clock_module.FAULTS[status.rtc]
    if status.power in wording.DARK:
        return Problem(wording.DARK[status.power], Run("send on", "To wake it, {}."))
    return None
