"""Commands that control the show or game on the LEDs, and choose the home mode, which is the mode
that the board returns to when it is left alone."""

from ..defaults import LONGEST_MOVE_MS
from ..modes import HOMES
from .arguments import LARGEST_COUNT, choice, number, optional, puzzle, rules
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Mode
    from ..core.puzzle import Puzzle
    from ..core.rules import Rules
    from ..parts import Parts

topic = Topic()
_pace = number("MS", 1, LONGEST_MOVE_MS)


def _command_target(parts: "Parts") -> "Mode":
    parts.saver.save_soon()
    return parts.director.current.command_target()


@topic.command("new", puzzle)
def _new(parts: "Parts", chosen: "Puzzle") -> None:
    parts.mover.check_can_jump()
    _command_target(parts).show_puzzle(chosen)


@topic.command("rules", optional(rules))
def _rules(parts: "Parts", chosen: "Rules | None") -> str:
    """Start the show and the game afresh under these rules, unless they already follow them."""
    director = parts.director
    rulebook, on_view = director.rulebook, director.current.table.rules
    if chosen and not chosen.name == rulebook.chosen.name == on_view.name:
        parts.mover.check_can_run()
        rulebook.chosen = chosen
        for name in director.names():
            director.mode(name).on_rules_changed()
        parts.saver.save_soon()
    return f"rules={rulebook.chosen.name}"


@topic.command("run")
def _run(parts: "Parts") -> None:
    parts.mover.check_can_run()
    _command_target(parts).run()
    parts.mover.resume()


@topic.command("pause")
def _pause(parts: "Parts") -> None:
    parts.director.current.halt()
    parts.saver.save_soon()


@topic.command("step")
def _step(parts: "Parts") -> None:
    parts.mover.check_can_move()
    _command_target(parts).step()
    parts.mover.resume()


@topic.command("back")
def _back(parts: "Parts") -> None:
    parts.mover.check_can_move()
    _command_target(parts).back()
    parts.mover.resume()


@topic.command("seek", number("K", 0, LARGEST_COUNT))
def _seek(parts: "Parts", made: int) -> None:
    parts.mover.check_can_jump()
    _command_target(parts).seek(made)


@topic.command("pace", _pace)
def _set_pace(parts: "Parts", move_ms: int) -> None:
    _command_target(parts).set_pace(move_ms)


@topic.command("stay")
def _stay(parts: "Parts") -> None:
    parts.director.activate(parts.director.current)


@topic.command("leave")
def _leave(parts: "Parts") -> None:
    parts.director.go_home()


@topic.command("mode", choice("the mode", HOMES))
def _mode(parts: "Parts", index: int) -> None:
    if HOMES[index] == "clock":
        parts.mover.check_can_jump()
    parts.director.set_home(parts.director.mode(HOMES[index]))
    parts.saver.save_soon()
