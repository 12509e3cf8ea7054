"""Chooses the light effects that guide a player, such as "your turn", a hint or a refusal. It reads
the position and changes only the scene."""

from micropython import const

from ..core import scene as scenes
from ..core.counts import COUNT_BYTES, copy_bytes, to_small
from ..core.fractions import WHOLE
from ..core.moves import NO_MOVE, disk_of, pack_move, source_of
from ..core.rules.classic import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..core.table import Table
    from .scorecard import Scorecard

WIN_MS = const(6000)
_GOAL_MS = const(3000)
_COUNTER_MS = const(300)
_REMINDER_MS = const(8000)
_HELD_MS = const(60_000)
# The wait before showing where a lifted disk may go, so that quick lifts do not cause flashing.
_HELD_DELAY_MS = const(250)
_TOO_BIG_MS = const(2100)
_NOTHING_THERE_MS = const(600)
_HINT_MS = const(2400)
_REFUSALS = (scenes.NOTHING_THERE, scenes.TOO_BIG, scenes.FORBIDDEN)
# The shortest time for explaining the rules. The drawing code extends it until each allowed move
# between pegs has been demonstrated.
RULES_MS = const(1000)


class GameFeedback:
    def __init__(self, table: "Table", scene: "Scene", card: "Scorecard") -> None:
        self._table = table
        self._scene = scene
        self._card = card
        # An effect that is waiting to start until no disk is moving.
        self._due = scenes.NO_EFFECT
        self._quiet_ms = 0
        self._held_ms = 0
        self._first_peg = 0
        self._best = 0

    def new_game(self, greet: bool) -> None:
        self._due = self._greeting() if greet else scenes.NO_EFFECT
        self._first_peg = self._table.pegs[self._table.disks - 1]
        self._look_up_best()

    def mark(self) -> None:
        """Put the goal's flag and the move counter into the scene. The counter appears only after a
        short pause in the play, or it would blink at each move."""
        if self._table.on_view:
            shown = self._quiet_ms >= _COUNTER_MS or self._table.solved()
            copy_bytes(self._scene.count, self._card.minimum, COUNT_BYTES)
            moves = self._card.moves if shown else scenes.NO_COUNTER
            self._scene.mark(self._table.target, moves, self._best)

    def advance(self, elapsed_ms: int, held: int) -> None:
        """Called each frame while the player is to move, to start any effect that is due. Until the
        first move, "your turn" is repeated from time to time."""
        if not self._scene.is_plain():
            self._quiet_ms = 0
            self._held_ms = min(self._held_ms + elapsed_ms, _HELD_DELAY_MS)
            if held != NO_MOVE and self._held_ms == _HELD_DELAY_MS and not self._scene.effect:
                self._table.cue(scenes.HELD, self._places_for(held), _HELD_MS)
            return
        self._quiet_ms = min(self._quiet_ms + elapsed_ms, _REMINDER_MS)
        if self._due or (self._quiet_ms == _REMINDER_MS and not self._card.moves):
            effect = self._due or self._greeting()
            if effect == scenes.RULES:
                self._table.cue(effect, self._table.rules.cue_value, RULES_MS)
                self._due = scenes.YOUR_TURN
            else:
                self._table.cue(effect, 0, _GOAL_MS)
                self._due = scenes.NO_EFFECT

    def clear_effect(self) -> None:
        """End the effect on view, and drop any that is waiting, because the player has done
        something new."""
        self._due = scenes.NO_EFFECT
        self._quiet_ms = self._held_ms = 0
        self._table.cue(scenes.NO_EFFECT)

    def moved(self) -> None:
        table = self._table
        peg = table.pegs[0]
        # A whole tower on the third peg is a mistake only if the rules allow a move straight from
        # the first peg to the target. Otherwise the solution has to go by way of the third peg.
        has_direct_way = table.rules.allows(pack_move(0, self._first_peg, table.target))
        if (
            table.is_one_tower()
            and has_direct_way
            and peg != table.target
            and peg != self._first_peg
        ):
            self._due = scenes.WRONG_PEG

    def refused(self, peg: int, held: int) -> None:
        """Show why a press on this peg was refused. If that is already being shown it is not
        restarted, so that hammering a button causes no flashing."""
        scene, value = self._scene, peg
        if held == NO_MOVE:
            effect = scenes.NOTHING_THERE
        elif self._table.rules.allows(pack_move(0, source_of(held), peg)):
            effect = scenes.TOO_BIG
        else:
            effect, value = scenes.FORBIDDEN, peg << 3 | self._places_for(held)
        is_repeat = scene.effect == effect and scene.effect_value == value
        is_too_soon = scene.effect in _REFUSALS and scene.effect_age_ms < _NOTHING_THERE_MS
        if not (is_repeat or is_too_soon):
            self._table.cue(effect, value, _NOTHING_THERE_MS if held == NO_MOVE else _TOO_BIG_MS)

    def show_hint(self) -> None:
        self._due = scenes.NO_EFFECT
        if self._scene.effect != scenes.HINT:
            self._table.cue(scenes.HINT, self._table.next_move(), _HINT_MS)

    def won(self, score: int) -> None:
        self._look_up_best()
        self._table.cue(scenes.PERFECT_WIN if score == WHOLE else scenes.WIN, score, WIN_MS)

    def _look_up_best(self) -> None:
        """Find the best score to show. There is none unless the game starts as far from its goal as
        a full tower does."""
        disks, rules = self._table.disks, self._table.rules
        best = self._card.scores.best_moves(rules, disks)
        self._best = (
            best if best and to_small(self._card.minimum) == rules.tower_moves(disks) else 0
        )

    def _greeting(self) -> int:
        """The effect that opens a game: an explanation of the rules if they are not the classic
        ones, or else "your turn"."""
        return scenes.YOUR_TURN if self._table.rules is CLASSIC else scenes.RULES

    def _places_for(self, held: int) -> int:
        """The pegs to which the lifted disk may be moved, with one bit for each peg."""
        places, source = 0, source_of(held)
        for peg in range(3):
            if peg != source and self._table.allows(pack_move(disk_of(held), source, peg)):
                places |= 1 << peg
        return places
