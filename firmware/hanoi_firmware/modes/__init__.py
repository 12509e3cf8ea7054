"""The modes, such as the show, the game and the menu. Their base class is in core/director.py.

To add a mode, write its class in a file of its own, and give it a name in `make_mode`. If a button
can lead to it, device.py must also make it at start-up, because the loop cannot allocate.
"""

from .game import Game
from .menu import Menu
from .show import Show
from .sleep import Sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director, Mode

HOMES = ("show", "play", "clock")  # the modes that the board can return to when it is left alone


def make_mode(name: str, director: "Director") -> "Mode":
    """Create the mode with this name. Many boards never use the clock, the wiring test or the
    attention mode, so their code is imported only when it is needed."""
    if name == "clock":
        from .clock import Clock

        return Clock(director)
    if name == "test":
        from .wiring_test import WiringTest

        return WiringTest(director)
    if name == "attention":
        from .attention import Attention

        return Attention(director)
    return {"show": Show, "play": Game, "menu": Menu, "sleep": Sleep}[name](director)
