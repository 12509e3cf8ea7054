"""Commands that start and play a game."""

from ...core.moves import MAX_DISKS, PEG_NAMES, move_text
from ...modes.game import Game
from ..arguments import choice, number, optional, puzzle
from .registry import command, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.puzzle import Puzzle
    from ..parts import Parts


@command("play", "[N | POS]", "start a game", optional(puzzle))
def _play(parts: "Parts", chosen: "Puzzle | None") -> None:
    game = parts.director.find(Game)
    if chosen:
        parts.mover.check_can_jump()
        game.begin_from(chosen)
    else:
        parts.mover.check_can_run()
        game.begin()


@command("deal", "[N]", "start a game from a scramble", optional(number("N", 1, MAX_DISKS)))
def _deal(parts: "Parts", disks: int | None) -> None:
    parts.mover.check_can_jump()
    game, current = parts.director.find(Game), parts.director.current
    game.deal(disks or (current.table.disks if current.underlying() is game else game.usual_disks))


@command("press", "PEG", "as a tap on its button", choice("PEG", PEG_NAMES))
def _press(parts: "Parts", peg: int) -> None:
    parts.director.tap(peg)


@command("undo", "", "take back your move")
def _undo(parts: "Parts") -> None:
    parts.mover.check_can_move()
    parts.director.current.command_target().undo()


@command("hint", "", "the best next move")
def _hint(parts: "Parts") -> str:
    return words([("next", move_text(parts.director.current.command_target().hint()))])


@command("scores", "", "games, wins and best scores")
def _scores(parts: "Parts") -> str:
    return words(parts.director.find(Game).card.scores.report())


@command("scores clear", "", "forget them")
def _clear_scores(parts: "Parts") -> None:
    parts.director.find(Game).card.forget_scores()
    parts.saver.save_soon()
