"""A program makes the moves, with the `setup` and `move` commands. Nothing is scored or saved.

Unlike other modes, this one is not kept by the director. The first `setup` command creates it, and
its memory is freed once the board has returned to its home mode.
"""

from micropython import const

from ..core import RefusalError
from ..core.counts import COUNT_BYTES, store_small
from ..core.director import PRESS, Mode
from ..core.events import MOVED, REFUSED, SOLVED
from ..core.holds import IN_GAME, PAUSED
from ..core.moves import NO_MOVE, PEG_NAMES, disk_of, pack_move, source_of, target_of
from ..core.scene import CELEBRATION, LIFTED, NO_EFFECT
from .game import Game
from .game_feedback import GameFeedback
from .show import CELEBRATION_MS, leg_ms_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director
    from ..core.puzzle import Puzzle

_USUAL_MOVE_MS = const(600)
# A refusal is shown only after this delay, so that a program that tries illegal moves in quick
# succession does not make the LEDs flash.
_REFUSAL_DELAY_MS = const(150)
# The pause before a refusal is shown again, or before the board returns to its home mode.
_GAP_MS = const(1000)
_TAKE_OVER_MS = const(10_000)  # after so long with no move, a button starts a game
_LONGEST_MS = const(1_000_000_000)


class Script(Mode):
    name = "script"

    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.table = director.table()
        self.move_ms = _USUAL_MOVE_MS
        # True if the program runs on the Pico itself. The board then does not leave this mode when
        # it is idle.
        self.never_times_out = False
        self.is_over = False  # the program has said that it has ended
        self._feedback = GameFeedback(self.table, self.scene, director.find(Game).card)
        self._count = bytearray(COUNT_BYTES)
        self._made = 0
        self._paused = False
        self._to_restack: Puzzle | None = None
        self._refused = NO_MOVE
        self._is_lifted = False  # the refused disk is drawn in the air
        self._effect_is_due = False  # a refusal or a solved puzzle has not been shown yet
        self._since_move_ms = self._since_effect_ms = 0

    def set_up(self, puzzle: "Puzzle") -> None:
        """Set up the puzzle for a program to solve. With an arm, the real disks may first have to
        be carried to where the puzzle starts."""
        table, position = self.table, puzzle.position
        to_restack = None
        if self.director.mover.can_jump:
            table.set_up_puzzle(puzzle)
        elif len(position) != table.disks:
            raise RefusalError(f"the arm has {table.disks} real disks, so set up {table.disks}")
        elif puzzle.rules.name != table.rules.name:
            raise RefusalError(f"the arm follows other rules; send rules {puzzle.rules.name} first")
        elif position == table.pegs[: table.disks]:
            table.head_for(puzzle.target, puzzle.rules)
        elif min(position) == max(position):
            table.head_for(position[0], puzzle.rules)
            to_restack = puzzle
        else:
            raise RefusalError("the arm can set up only a full tower, or the position that it has")
        if self.is_over:
            self.move_ms = _USUAL_MOVE_MS  # a new program starts at the usual pace
        self._to_restack = to_restack
        self._made = 0
        self._paused = self.is_over = False
        self._start_afresh()

    def move(self, source: int, target: int) -> None:
        self.check_not_paused()
        table = self.table
        if self._to_restack or self.director.mover.busy():
            raise RefusalError("the arm is still moving; wait until move done says yes")
        move = pack_move(table.top_disk(source), source, target)
        reason = self._why_illegal(move)
        self._start_afresh()
        if reason:
            self._refused, self._effect_is_due = move, True
            table.announce(REFUSED, target if disk_of(move) < table.disks else source)
            pegs = f"{PEG_NAMES[source]} to {PEG_NAMES[target]}"
            raise RefusalError(f"{pegs} is illegal, as {reason}")
        self._made += 1
        store_small(self._count, self._made)
        table.play(MOVED, move, self._count, leg_ms_at(self.move_ms), 0)
        self._effect_is_due = table.solved()

    def check_not_paused(self) -> None:
        if self._paused:
            raise RefusalError("the board has been paused; type run")

    def is_moving(self) -> bool:
        """Whether the last move or set-up is still under way. A move lasts for at least
        `move_ms`."""
        if self._to_restack or self.director.mover.busy():
            return True
        in_the_air = self.table.on_view and self.scene.move != NO_MOVE
        return self._refused == NO_MOVE and (in_the_air or self._since_move_ms < self.move_ms)

    def has_shown_all(self) -> bool:
        """Whether the last move and any refusal or celebration have been shown for long enough."""
        return self._since_effect_ms >= _GAP_MS and not self._effect_is_due

    def advance(self, elapsed_ms: int) -> None:
        table = self.table
        self._since_move_ms = min(self._since_move_ms + elapsed_ms, _LONGEST_MS)
        self._since_effect_ms = min(self._since_effect_ms + elapsed_ms, _LONGEST_MS)
        if self._to_restack:
            self._since_move_ms = self._since_effect_ms = 0
            if table.ready() and not self._paused and not table.step(0):
                table.head_for(self._to_restack.target, self._to_restack.rules)
                self._to_restack = None
        elif self.scene.effect or not (self._is_lifted or table.at_rest()):
            self._since_effect_ms = 0
        elif self._is_lifted:
            self._put_back()
        elif self._effect_is_due and self._refused == NO_MOVE:
            self._effect_is_due = False
            table.cue(CELEBRATION, 0, CELEBRATION_MS)
            table.announce(SOLVED)
        elif self._effect_is_due:
            if self._since_move_ms >= _REFUSAL_DELAY_MS:
                self._show_refusal()
        elif self.has_shown_all():
            if self.is_over and not self.never_times_out and not self.director.servos_are_paused():
                self.director.go_home()
            elif self._refused != NO_MOVE and not self.is_over:
                self._show_refusal()

    def gesture(self, kind: int, peg: int) -> None:
        has_gone = self.is_over or self._since_move_ms >= self.move_ms + _TAKE_OVER_MS
        if kind != PRESS and has_gone and not self.never_times_out:
            self.director.mode("play").begin()

    def time_out(self) -> None:
        if self.never_times_out:
            self.director.idle_ms = 0
        else:
            self.director.go_home()

    def holds(self) -> int:
        return IN_GAME | (PAUSED if self._paused else 0)

    def report(self) -> "Fields":
        state = "paused" if self._paused else "moving" if self.is_moving() else "waiting"
        return [("state", state), ("move", self._made), ("move_ms", self.move_ms)]

    def run(self) -> None:
        self.director.activate(self)
        self._paused = False

    def pause(self) -> None:
        self.director.activate(self)
        self._paused = True

    def set_pace(self, move_ms: int) -> None:
        self.director.activate(self)
        self.move_ms = move_ms

    def show_puzzle(self, puzzle: "Puzzle") -> None:
        self.director.home.command_target().show_puzzle(puzzle)

    def _why_illegal(self, move: int) -> str:
        table, disk = self.table, disk_of(move)
        if disk == table.disks:
            return "it takes from an empty peg"
        if source_of(move) == target_of(move):
            return "it starts and ends on the same peg"
        if not table.rules.allows(move):
            return f"the {table.rules.name} rules do not let a disk go that way"
        if not table.allows(move):
            below = table.top_disk(target_of(move))
            return f"it puts disk {disk + 1} on the smaller disk {below + 1}"
        return ""

    def _start_afresh(self) -> None:
        """Clear any effect and restart the timers, because the program has sent a new set-up or
        move."""
        self.director.activate(self)
        self._put_back()
        self.table.cue(NO_EFFECT)
        self._refused, self._effect_is_due = NO_MOVE, False
        self._since_move_ms = self._since_effect_ms = 0

    def _show_refusal(self) -> None:
        """As in a game: the disk is lifted, and then the lights say why it cannot go there."""
        move, source = self._refused, source_of(self._refused)
        self._effect_is_due = False
        self._is_lifted = disk_of(move) < self.table.disks and source != target_of(move)
        if self._is_lifted:
            held = pack_move(disk_of(move), source, source)
            self.scene.show(self.table.disks, held, LIFTED)
            self._feedback.refused(target_of(move), held)
        else:
            self._feedback.refused(source, NO_MOVE)

    def _put_back(self) -> None:
        if self._is_lifted:
            self._is_lifted = False
            self.scene.show(self.table.disks)


def script_on_view(director: "Director") -> Script | None:
    """The script mode that is running, or None. It is recognised by its name and not by its class,
    because this file may have been unloaded and imported again since the mode was created."""
    mode = director.current.underlying()
    return mode if mode.name == Script.name else None  # pyright: ignore[reportReturnType]
