"""The tally of one game: its moves, its time, how often the board helped, and the undo history."""

from micropython import const

from ..core.counts import COUNT_BYTES, copy_bytes, from_count, to_small
from ..core.fractions import WHOLE
from ..core.moves import reverse_of
from ..core.scores import Scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.rules import Rules

_UNDO_MOVES = const(256)
# Counts stop here, so that multiplying one by WHOLE still gives a small integer, which needs no
# heap.
_MOST_COUNTED = const(4_000_000)
_LONGEST_MS = const(1_000_000_000)


class Scorecard:
    def __init__(self) -> None:
        self.scores = Scores()  # of all games so far
        self.minimum = bytearray(COUNT_BYTES)
        self._history = bytearray(_UNDO_MOVES)
        self.begin(self.minimum)

    def begin(self, minimum: bytearray) -> None:
        copy_bytes(self.minimum, minimum, COUNT_BYTES)
        self.moves = 0
        self.helped = 0  # how many moves the board has made for the player, or given as hints
        self.took_over = False  # the game began part of the way through a solution
        # True if the next move has been hinted. Asking again for the same hint is not counted
        # twice.
        self._has_hint = False
        self._perfect = False
        self.undoable = 0
        self.time_ms = 0
        # Whether the scores have counted this game. They do so at the player's own first move.
        self._in_scores = False

    def add_time(self, elapsed_ms: int) -> None:
        self.time_ms = min(self.time_ms + elapsed_ms, _LONGEST_MS)

    def add_hint(self) -> None:
        if not self._has_hint:
            self._has_hint = True
            self.helped = min(self.helped + 1, _MOST_COUNTED)

    def add_move(self, move: int, by_board: bool) -> None:
        if by_board:
            self.add_hint()
        elif not self._in_scores:
            self._in_scores = True
            self.scores.count_game()
        self._has_hint = False
        self._history[self.moves % _UNDO_MOVES] = move & 15
        self.undoable = min(self.undoable + 1, _UNDO_MOVES) if self.moves < _MOST_COUNTED else 0
        self.moves = min(self.moves + 1, _MOST_COUNTED)

    def take_back(self) -> int:
        """Take the last move off the count. Returns the two pegs of the move that undoes it."""
        self._has_hint = False
        self.undoable -= 1
        self.moves -= 1
        return reverse_of(self._history[self.moves % _UNDO_MOVES])

    def add_win(self, rules: "Rules", disks: int) -> int:
        """Returns the score: the share of the moves that were both needed and the player's own,
        out of WHOLE. Only a perfect game gets all of it."""
        needed = min(to_small(self.minimum), self.moves)
        aided = self.helped > 0 or self.took_over
        self._perfect = self.moves == needed and not aided
        if self._in_scores:
            self.scores.count_win(rules, disks, needed, self.moves, aided, self.time_ms)
        score = max(needed - self.helped, 0) * WHOLE // self.moves
        return WHOLE if self._perfect else min(score, WHOLE - 1)

    def forget_scores(self) -> None:
        """Clear the scores. A game in progress is counted as a new one at its player's next move.
        This allocates."""
        self.scores.forget()
        self._in_scores = False

    def report(self, state: str, held: str) -> "Fields":
        return [
            ("state", state),
            ("move", self.moves),
            ("minimum", from_count(self.minimum)),
            ("held", held),
            ("time_ms", self.time_ms),
            ("helped", self.helped),
            ("took_over", int(self.took_over)),
            ("perfect", int(self._perfect)),
        ]
