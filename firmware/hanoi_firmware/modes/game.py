"""The game: a person moves the disks with the buttons.

After each move the solver plans again from the new position, so a hint is just its next move. A
game in progress is not saved, only the scores. docs/design.md draws the game's states.
"""

from random import getrandbits

from micropython import const

from ..core import RefusalError
from ..core.counts import COUNT_BYTES, store_small
from ..core.director import HOLD, TAP, Mode
from ..core.events import MOVED, REFUSED, TOOK_BACK, WON
from ..core.holds import IN_GAME, PAUSED
from ..core.moves import MAX_DISKS, NO_MOVE, PEG_NAMES, disk_of, pack_move, source_of
from ..core.scene import LANDED, LIFTED
from .game_feedback import WIN_MS, GameFeedback
from .scorecard import Scorecard
from .show import Show
from .sizes import usual_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director
    from ..core.puzzle import Puzzle
    from ..core.rules import Rules

_PLAYING = const(0)
_FINISHING = const(1)  # the player has gone, and the board makes the moves
_WON = const(2)
_STATE_NAMES = ("playing", "finishing", "won")

_LEG_MS = const(130)
# The board spends at most this long on finishing an abandoned game.
_FINISHING_MS = const(28_000)
_FINISHING_MOVE_MS = const(500)  # any faster, and the passing disks would flash
_LONGEST_MS = const(1_000_000_000)


class Game(Mode):
    name = "play"
    section = b"G"

    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        puzzle = director.settings["puzzle"]
        self.usual_disks = usual_size(director.settings)
        self.table = director.table()
        self.idle_timeout_ms = self._idle_limit_ms = puzzle["idle_s"] * 1000
        self.card = Scorecard()
        self._feedback = GameFeedback(self.table, self.scene, self.card)
        self._count = bytearray(COUNT_BYTES)
        self._scramble = bytearray(MAX_DISKS)
        self._start_counting()

    def begin(self) -> None:
        self.begin_with(self.usual_disks, self.director.rulebook.chosen)

    def begin_with(self, disks: int, rules: "Rules") -> None:
        """Start a game from a full tower or, with an arm, from wherever the real disks stand."""
        self._set_up(disks, rules)
        self.director.activate(self)

    def begin_from(self, puzzle: "Puzzle") -> None:
        if not puzzle.total():
            raise RefusalError("that position is already solved")
        before = self.director.current.underlying()
        is_as_shown = before.table.pegs[: before.table.disks] == puzzle.position
        took_over = is_as_shown and isinstance(before, Show) and any(before.table.made())
        self.table.set_up_puzzle(puzzle)
        self._start_counting()
        self.card.took_over = took_over and not self.table.is_one_tower()
        self.director.activate(self)

    def deal(self, disks: int, rules: "Rules") -> None:
        """Start from a random position, with the largest disk off the target."""
        for disk in range(disks - 1):
            self._scramble[disk] = getrandbits(16) % 3
        self._scramble[disks - 1] = getrandbits(1)
        self.table.set_up(self._scramble, disks, 2, rules)
        self._start_counting()
        self.director.activate(self)

    def on_made_home(self) -> None:
        self._set_up(self.usual_disks, self.director.rulebook.chosen)

    def on_return_home(self) -> None:
        was_played = self._touched
        self._set_up(self.usual_disks, self.director.rulebook.chosen)
        self._feedback.new_game(greet=was_played)
        self._feedback.mark()

    def on_rules_changed(self) -> None:  # never in the loop
        was_paused = self._paused  # a paused game holds the servos still
        self._set_up(self.table.disks or self.usual_disks, self.director.rulebook.chosen)
        self._paused = was_paused

    def enter(self) -> None:
        self._feedback.mark()

    def on_leave(self) -> None:
        self.held = NO_MOVE  # the next mode is drawn with no disk lifted

    def is_finishing(self) -> bool:
        return self._state == _FINISHING

    def holds(self) -> int:
        return IN_GAME | (PAUSED if self._paused else 0)

    def advance(self, elapsed_ms: int) -> None:
        self._state_ms = min(self._state_ms + elapsed_ms, _LONGEST_MS)
        if self._state == _WON:
            self._end_win_when_due()
        elif self._state == _FINISHING:
            self._finish_when_due(elapsed_ms)
        elif self.table.solved():
            self._score_when_landed()
        elif not self._paused:
            self._feedback.advance(elapsed_ms, self.held)
            if self._touched:
                self.card.add_time(elapsed_ms)
        self._feedback.mark()

    def time_out(self) -> None:
        if self._state == _FINISHING or not self._touched:
            self.director.go_home()
        elif not self.table.solved():
            self._put_back()
            self._change_state(_FINISHING)

    def gesture(self, kind: int, peg: int) -> None:
        if kind != TAP and kind != HOLD:
            return
        if self.table.solved():
            # A press during a win asks for another game, which starts when the win has been shown
            # in full.
            self._plays_again = True
            return
        self._take_turn()
        if not self.table.ready():
            self._refuse(peg)  # the arm is still moving
        elif self.held != NO_MOVE:
            # With a disk lifted, a long press drops it just as a tap does.
            self._drop(peg)
        elif kind == TAP:
            self._lift(peg)
        elif peg == 0 and self.card.undoable:
            self._take_back()
        elif peg == 1:
            self._give_hint()
        elif peg == 2 and self.director.mover.can_jump:
            self.director.mode("menu").begin()
        else:
            self._refuse(peg)

    def report(self) -> "Fields":
        held = "none" if self.held == NO_MOVE else PEG_NAMES[source_of(self.held)]
        state = "paused" if self._paused and self._state != _WON else _STATE_NAMES[self._state]
        return self.card.report(state, held)

    def save(self) -> bytes:
        return self.card.scores.save()

    def restore(self, data: bytes) -> None:
        self.card.scores.restore(data)

    def run(self) -> None:
        self.director.activate(self)
        if self._state != _WON:
            self._change_state(_PLAYING)
        self._paused = False

    def pause(self) -> None:
        self.run()
        self._paused = True

    def step(self) -> None:
        self._activate_if_unsolved()
        self._move_for_player()

    def back(self) -> None:
        self.undo()

    def undo(self) -> None:
        if self.held == NO_MOVE and not self.card.undoable:
            raise RefusalError("there is no move to undo")
        had_disk = self.held != NO_MOVE
        self._activate_if_unsolved()
        if had_disk:
            self._put_back()
        else:
            self._take_back()

    def hint(self) -> int:
        self._activate_if_unsolved()
        self._give_hint()
        return self.table.next_move()

    def seek(self, made: int) -> None:
        self._check_nothing_to_lose()
        self._underlying_show().seek(made)

    def set_pace(self, move_ms: int) -> None:
        self._check_nothing_to_lose()
        self._underlying_show().set_pace(move_ms)

    def show_puzzle(self, puzzle: "Puzzle") -> None:
        self._underlying_show().show_puzzle(puzzle)

    def _underlying_show(self) -> Mode:
        home = self.director.home
        return self.director.mode("show") if home is self else home.command_target()

    def _check_nothing_to_lose(self) -> None:
        if self.card.moves:
            raise RefusalError("that would end the game; type leave first")

    def _activate_if_unsolved(self) -> None:
        if self.table.solved():
            raise RefusalError("the game is over; type play")
        self.director.activate(self)
        self._take_turn()

    def _set_up(self, disks: int, rules: "Rules") -> None:
        self.table.set_up_next(disks, rules)
        self._start_counting()
        # An arm's game starts from wherever the real disks stand, which may be part of the way
        # through.
        self.card.took_over = not self.table.is_one_tower()

    def _start_counting(self) -> None:
        self.card.begin(self.table.total)
        # The disk that the player has lifted, packed as a move from its peg to the same peg.
        self.held = NO_MOVE
        self._touched = self._plays_again = self._paused = False
        self._feedback.new_game(greet=True)
        self._change_state(_PLAYING)

    def _change_state(self, state: int) -> None:
        self._state = state
        self._state_ms = self._since_help_ms = 0
        self._paused = self._paused and state == _WON
        self.idle_timeout_ms = self._idle_limit_ms + (_FINISHING_MS if state == _FINISHING else 0)

    def _take_turn(self) -> None:
        self._touched = True
        self._change_state(_PLAYING)

    def _lift(self, peg: int) -> None:
        disk = self.table.top_disk(peg)
        if disk == self.table.disks:
            self._refuse(peg)
            return
        self._feedback.clear_effect()
        self.held = pack_move(disk, peg, peg)
        self.scene.show(self.table.disks, self.held)
        self.scene.fly(LIFTED, _LEG_MS)

    def _drop(self, peg: int) -> None:
        move = pack_move(disk_of(self.held), source_of(self.held), peg)
        if move == self.held:
            self._put_back()
        elif self.table.allows(move):
            self.card.add_move(move, by_board=False)
            self._make(MOVED, move, self.scene.progress)
        else:
            self._refuse(peg)

    def _put_back(self) -> None:
        if self.held != NO_MOVE:
            self._feedback.clear_effect()
            self.held = NO_MOVE
            self.scene.place(LANDED - 1 - min(self.scene.progress, LIFTED - 1))
            self.scene.fly(LANDED, _LEG_MS)

    def _refuse(self, peg: int) -> None:
        self._feedback.refused(peg, self.held)
        self.table.announce(REFUSED, peg)

    def _give_hint(self) -> None:
        self.card.add_hint()
        self._feedback.show_hint()

    def _move_for_player(self) -> None:
        move = self.table.next_move()
        self.card.add_move(move, by_board=True)
        self._make(MOVED, move, 0)

    def _take_back(self) -> None:
        pegs = self.card.take_back()
        self._make(TOOK_BACK, self.table.top_disk(source_of(pegs)) << 4 | pegs, 0)

    def _make(self, kind: int, move: int, progress: int) -> None:
        self.held = NO_MOVE
        self._feedback.clear_effect()
        store_small(self._count, self.card.moves)
        self.table.play(kind, move, self._count, _LEG_MS, progress)
        if kind == MOVED:
            self._feedback.moved()

    def _finish_when_due(self, elapsed_ms: int) -> None:
        """Make the next move of an abandoned game when it is due, or return to the home mode when
        done or out of time. This has its own timers, because the director's idle timer stops while
        an arm moves."""
        self._since_help_ms += elapsed_ms
        is_due = self._since_help_ms >= _FINISHING_MOVE_MS and self.table.ready()
        if self._state_ms >= _FINISHING_MS or (is_due and self.table.solved()):
            self.director.go_home()
        elif is_due:
            self._since_help_ms = 0
            self._move_for_player()

    def _score_when_landed(self) -> None:
        if not self.table.at_rest():
            return
        score = self.card.add_win(self.table.rules, self.table.disks)
        self._feedback.won(score)
        self._change_state(_WON)
        self.table.announce(WON, score)

    def _end_win_when_due(self) -> None:
        if self._state_ms < WIN_MS:
            return
        if self._plays_again:
            self.begin_with(self.table.disks, self.table.rules)
        elif not (self.scene.effect or self.director.servos_are_paused()):
            # The wait for the effect matters on a small matrix, whose words can take longer than
            # WIN_MS.
            self.director.go_home()
