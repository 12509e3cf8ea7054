"""How many games were played and won, and the best game of each size under each set of rules.

The best game has the fewest moves, and of those the shortest time.
"""

import struct
from array import array

from micropython import const

from ..defaults import MENU_DISKS, RULE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Fields
    from .rules import Rules

_MOST_GAMES = const(999_999_999)
_MOST_MOVES = const(65535)
_MOST_TENTHS = const(65535)  # of a second
_COUNTS = "<III"
_COUNTS_BYTES = const(12)
_BEST = "<BHH"
_BEST_BYTES = const(5)


class Scores:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Clear all the scores. This allocates."""
        self._games = self._wins = self._perfect = 0
        # Indexed by `rules.number << 4 | disks`. Zero means that there is no best game of that kind
        # yet.
        self._best_moves = array("H", [0] * (len(RULE_NAMES) << 4))
        self._best_tenths = array("H", self._best_moves)

    def best_moves(self, rules: "Rules", disks: int) -> int:
        """The moves of the best game of this size under these rules, or 0 if there is none."""
        return self._best_moves[rules.number << 4 | disks] if disks <= MENU_DISKS else 0

    def count_game(self) -> None:
        self._games = min(self._games + 1, _MOST_GAMES)

    def count_win(
        self, rules: "Rules", disks: int, minimum: int, moves: int, aided: bool, time_ms: int
    ) -> None:
        """Record a win. `aided` means that the board made or hinted some of the moves, and such a
        win never counts as perfect or as a best game."""
        self._wins = min(self._wins + 1, self._games)
        if aided:
            return
        if moves == minimum:
            self._perfect = min(self._perfect + 1, self._wins)
        # A scramble that starts nearer to the goal than a full tower would make an unfair record.
        if disks > MENU_DISKS or minimum != rules.tower_moves(disks) or moves > _MOST_MOVES:
            return
        kind = rules.number << 4 | disks
        best, tenths = self._best_moves[kind], min(time_ms // 100, _MOST_TENTHS)
        if best and (moves > best or (moves == best and tenths >= self._best_tenths[kind])):
            return
        self._best_moves[kind] = moves
        self._best_tenths[kind] = tenths

    def report(self, rules: "Rules") -> "Fields":
        """The counts are of all games, and the best games are those under these rules."""
        games = [game for game in self._best_games() if game[0] >> 4 == rules.number]
        best = [f"{kind & 15}:{moves}:{tenths * 100}" for kind, moves, tenths in games]
        return [
            ("games", self._games),
            ("wins", self._wins),
            ("perfect", self._perfect),
            ("best", ",".join(best) or "none"),
        ]

    def save(self) -> bytes:
        if not self._games:
            return b""
        counts = struct.pack(_COUNTS, self._games, self._wins, self._perfect)
        return counts + b"".join([struct.pack(_BEST, *game) for game in self._best_games()])

    def restore(self, data: bytes) -> None:
        if data:
            self._games, self._wins, self._perfect = struct.unpack_from(_COUNTS, data)
        for at in range(_COUNTS_BYTES, len(data), _BEST_BYTES):
            kind, moves, tenths = struct.unpack_from(_BEST, data, at)
            self._best_moves[kind], self._best_tenths[kind] = moves, tenths

    def _best_games(self) -> list[tuple[int, int, int]]:
        games = zip(range(len(self._best_moves)), self._best_moves, self._best_tenths)
        return [game for game in games if game[1]]
