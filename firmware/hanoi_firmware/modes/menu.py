"""The menu, in which a player chooses the number of disks and, if the config offers a choice, the
rules.

The game that was being played is kept until a new one is started.
"""

from micropython import const

from ..core.counts import from_count
from ..core.director import HOLD, TAP
from ..core.moves import MAX_DISKS
from ..core.scene import MENU, RULES
from .game import Game
from .game_feedback import RULES_MS
from .interruption import Interruption
from .sizes import offered_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director, Mode

_IDLE_TIMEOUT_MS = const(10_000)
_CUE_MS = const(3000)
# Each number of disks is shown for at least this long, so that quick taps cause no flashing.
_LEAST_SHOWN_MS = const(200)


class Menu(Interruption):
    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        # not the game's table, so that a preview does not disturb the game
        self.table = director.table()
        self.idle_timeout_ms = min(director.settings["puzzle"]["idle_s"] * 1000, _IDLE_TIMEOUT_MS)
        self._game = director.find(Game)
        self._changed = False
        # The number of disks chosen. After quick taps, the LEDs show it a moment later.
        self._disks = 0
        self._rules = self.table.rules
        self._shown_ms = 0
        self._fewest, self._most = offered_sizes(director.settings)
        # The menu shows the tower on peg B, between the sign for fewer on A and the sign for more
        # on C.
        self._all_on_b = bytearray([1] * MAX_DISKS)

    def advance(self, elapsed_ms: int) -> None:
        self._shown_ms = min(self._shown_ms + elapsed_ms, _LEAST_SHOWN_MS)
        if self._disks != self.table.disks and self._shown_ms == _LEAST_SHOWN_MS:
            self._show_choice()
        if not self.scene.effect:
            disks = self.table.disks
            self.table.cue(MENU, (disks > self._fewest) | (disks < self._most) << 1, _CUE_MS)

    def gesture(self, kind: int, peg: int) -> None:
        if kind != TAP and kind != HOLD:
            return
        if peg != 1 and kind == HOLD and self.director.rulebook.offered:
            self._changed = True
            self._choose_next_rules(peg - 1)
        elif peg != 1:
            self._changed = True
            self._choose(self._disks + peg - 1)
        elif kind == HOLD:
            self._game.deal(self._disks, self._rules)
        elif self._changed:
            self._game.begin_with(self._disks, self._rules)
        else:
            self.director.switch_to(self._game)

    def on_rules_changed(self) -> None:  # never in the loop
        if self.director.mover.can_jump:
            self._choose_table(self._game)

    def report(self) -> "Fields":
        return [
            ("state", "choosing"),
            ("move", 0),
            ("minimum", from_count(self.table.total)),
            ("held", "none"),
            ("time_ms", 0),
            ("helped", 0),
            ("took_over", 0),
            ("perfect", 0),
        ]

    def _choose_table(self, underlying: "Mode") -> None:
        self._changed = False
        self._rules = underlying.table.rules
        self._choose(underlying.table.disks)
        self._show_choice()

    def _choose(self, disks: int) -> None:
        self._disks = min(max(disks, self._fewest), self._most)

    def _choose_next_rules(self, direction: int) -> None:
        offered, place = self.director.rulebook.offered, 0
        for index in range(len(offered)):
            if offered[index].number == self._rules.number:
                place = index + direction
        self._rules = offered[place % len(offered)]
        self._show_choice()
        self.table.cue(RULES, self._rules.cue_value, RULES_MS)

    def _show_choice(self) -> None:
        self._shown_ms = 0
        self.table.set_up(self._all_on_b, self._disks, 2, self._rules)
