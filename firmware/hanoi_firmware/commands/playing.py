"""Commands that start and play a game."""

from ..core.moves import MAX_DISKS, PEG_NAMES, move_text
from ..core.puzzle import Puzzle
from ..modes.game import Game
from .arguments import choice, number, optional, puzzle, rules, rules_if_named
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.rules import Rules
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


@topic.command("deal", rules_if_named, optional(number("N", 1, MAX_DISKS)))
def _deal(parts: "Parts", named: "Rules | None", disks: int | None) -> None:
    """During a game, the size and the rules default to that game's."""
    parts.mover.check_can_jump()
    director = parts.director
    game, table = director.find(Game), director.current.table
    in_game = director.current.underlying() is game
    its_rules = named or (table.rules if in_game else director.rulebook.chosen)
    disks = disks or (table.disks if in_game else game.usual_disks)
    Puzzle(bytearray(disks), 2, its_rules)  # raises RefusalError if there are too many disks
    game.deal(disks, its_rules)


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


@topic.command("scores", optional(rules))
def _scores(parts: "Parts", named: "Rules | None") -> str:
    its_rules = named or parts.director.current.table.rules
    return words(parts.director.find(Game).card.scores.report(its_rules))


@topic.command("scores clear")
def _clear_scores(parts: "Parts") -> None:
    parts.director.find(Game).card.forget_scores()
    parts.saver.save_soon()
