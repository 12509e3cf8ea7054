"""Messages that an unattended show displays from time to time.

It invites visitors to play. A show with many disks, such as the clock, also displays three facts in
turn: its number of disks, its move number and the years that it has left.
"""

from micropython import const

from ..core.counts import COUNT_BYTES, copy_bytes, to_small
from ..core.scene import CLIMB, INVITATION, MOVE_NUMBER, YEARS_LEFT
from .show import Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director

_INVITATION_MS = const(3000)
_FACT_GAP_MS = const(30_000)
# The shortest time for a fact. The drawing code extends it until all its words have been shown.
_FACT_MS = const(500)
_FACTS = (CLIMB, MOVE_NUMBER, CLIMB, YEARS_LEFT)
_MOST_DISKS_WITHOUT_FACTS = const(16)
# The milliseconds in a year of 365.2425 days, as two factors. Each is small enough that dividing by
# it, a byte at a time, needs no big integer.
_YEAR_MS_FACTORS = (216_000, 146_097)
_PRODUCT_BYTES = const(12)


class Attract:
    def __init__(self, director: "Director") -> None:
        settings = director.settings
        self._director = director
        self._invite_gap_ms = (
            settings["puzzle"]["invite_s"] * 1000 * bool(settings["buttons"]["pins"])
        )
        self._since_invitation_ms = self._since_fact_ms = self._fact = 0
        self._product = bytearray(_PRODUCT_BYTES)

    def advance(self, elapsed_ms: int) -> None:
        """Start the next message when it is due. Its timer stands still while any effect is on
        view, so that the plain towers are seen for most of the time."""
        show = self._director.current
        if not isinstance(show, Show) or show is not self._director.home or not show.running:
            self._since_invitation_ms = self._since_fact_ms = 0
        elif not show.scene.effect:
            self._since_invitation_ms += elapsed_ms if self._invite_gap_ms else 0
            self._since_fact_ms += elapsed_ms if show.table.disks > _MOST_DISKS_WITHOUT_FACTS else 0
            if self._since_fact_ms >= _FACT_GAP_MS:
                self._since_fact_ms = 0
                self._tell_fact(show)
            elif self._since_invitation_ms > self._invite_gap_ms:
                self._since_invitation_ms = 0
                show.table.cue(INVITATION, 0, _INVITATION_MS)

    def _tell_fact(self, show: Show) -> None:
        fact, count = _FACTS[self._fact], show.scene.count
        self._fact = (self._fact + 1) % len(_FACTS)
        if fact == YEARS_LEFT:
            self._whole_years(show.table.left(), show.move_ms)
            copy_bytes(count, self._product, COUNT_BYTES)
        else:
            copy_bytes(count, show.table.made(), COUNT_BYTES)
        if fact == CLIMB or to_small(count):
            show.table.cue(fact, 0, _FACT_MS)

    def _whole_years(self, moves: bytearray, move_ms: int) -> None:
        """Put the whole years that these moves will take into `_product`. The numbers are too large
        for small integers, so this multiplies and divides them a byte at a time."""
        product, carry = self._product, 0
        for place in range(_PRODUCT_BYTES):
            for byte in range(4):
                if 0 <= place - byte < COUNT_BYTES:
                    carry += moves[place - byte] * (move_ms >> 8 * byte & 255)
            product[place] = carry & 255
            carry >>= 8
        for divisor in _YEAR_MS_FACTORS:
            rest = 0
            for place in range(_PRODUCT_BYTES - 1, -1, -1):
                rest = rest << 8 | product[place]
                product[place] = rest // divisor
                rest %= divisor
