"""Commands with which a program moves the disks. modes/script.py does the work."""

from ..core import RefusalError
from ..core.moves import PEG_NAMES
from ..modes.script import Script, script_on_view
from .arguments import choice, puzzle
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.puzzle import Puzzle
    from ..parts import Parts

topic = Topic()


@topic.command("setup", puzzle)
def _set_up(parts: "Parts", chosen: "Puzzle") -> None:
    _check_servos(parts)
    (script_on_view(parts.director) or Script(parts.director)).set_up(chosen)


@topic.command("setup off")
def _end(parts: "Parts") -> None:
    script = script_on_view(parts.director)
    if script:
        script.is_over = True


@topic.command("move", choice("FROM", PEG_NAMES), choice("TO", PEG_NAMES))
def _move(parts: "Parts", source: int, target: int) -> None:
    script = _script(parts)
    _check_servos(parts)
    script.move(source, target)


@topic.command("move done")
def _is_done(parts: "Parts") -> str:
    """Say whether the last move has finished. If the move cannot finish until a person steps in,
    the command is refused, so that a program never waits for ever."""
    script = _script(parts)
    is_moving = script.is_moving() and parts.director.current is script
    if parts.director.current is not script:
        _check_servos(parts)
    elif is_moving:
        script.check_not_paused()
        parts.director.activate(script)
    return words([("done", "no" if is_moving or parts.mover.busy() else "yes")])


def _script(parts: "Parts") -> Script:
    script = script_on_view(parts.director)
    if not script or script.is_over:
        raise RefusalError("no tower is set up for a script; call set_up first")
    return script


def _check_servos(parts: "Parts") -> None:
    """On a board with servos, refuse if they are stopped, the board is off, or it is outside the
    opening hours. A person's `step` or `play` wakes the board and restarts its servos, but a
    program may be running unattended, so its commands must not."""
    mover = parts.mover
    if not mover.has_servos:
        return
    if parts.sleep.power() == "off":
        raise RefusalError("the board is off; type on")
    if parts.sleep.is_closed():
        raise RefusalError("it is outside the opening hours, so a script may not move the servos")
    if mover.needs_person():
        # If sending `run` would not be enough, this raises an error that gives the real cause.
        mover.check_can_run()
        raise RefusalError("the arm has been stopped; a person must restart it, or send run")
