"""Commands that start and play a game."""

from ..core.moves import MAX_DISKS, PEG_NAMES, move_text
from ..modes.game import Game
from .arguments import choice, number, optional, puzzle
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.puzzle import Puzzle
    from ..parts import Parts

topic = Topic()


@topic.command("play", optional(puzzle))
def _play(parts: "Parts", chosen: "Puzzle | None") -> None:
    game = parts.director.find(Game)
    if chosen:
        parts.mover.check_can_jump()
        game.begin_from(chosen)
    else:
        parts.mover.check_can_run()
        game.begin()


@topic.command("deal", optional(number("N", 1, MAX_DISKS)))
def _deal(parts: "Parts", disks: int | None) -> None:
    parts.mover.check_can_jump()
    game, current = parts.director.find(Game), parts.director.current
    game.deal(disks or (current.table.disks if current.underlying() is game else game.usual_disks))


@topic.command("press", choice("PEG", PEG_NAMES))
def _press(parts: "Parts", peg: int) -> None:
    parts.director.tap(peg)


@topic.command("undo")
def _undo(parts: "Parts") -> None:
    parts.mover.check_can_move()
    parts.director.current.command_target().undo()


@topic.command("hint")
def _hint(parts: "Parts") -> str:
    return words([("next", move_text(parts.director.current.command_target().hint()))])


@topic.command("scores")
def _scores(parts: "Parts") -> str:
    return words(parts.director.find(Game).card.scores.report())


@topic.command("scores clear")
def _clear_scores(parts: "Parts") -> None:
    parts.director.find(Game).card.forget_scores()
    parts.saver.save_soon()
