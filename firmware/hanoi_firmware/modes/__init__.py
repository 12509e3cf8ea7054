"""What the board can be doing. To add a mode, write its file, and add it to MODES and `make`.
core/director.py has the interface."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director, Mode

HOMES = ("show", "play", "clock")  # the modes that the board can live in
MODES = HOMES + ("menu", "test", "attention", "sleep")
OFF_SECTION = b"Z"  # the saved record has it only while the board is off


def make(name: str, director: "Director") -> "Mode":
    """A mode's file is loaded only now, so the first frame does not wait for the others."""
    if name == "show":
        from .show import Show as Chosen
    elif name == "play":
        from .game import Game as Chosen
    elif name == "clock":
        from .clock import Clock as Chosen
    elif name == "menu":
        from .menu import Menu as Chosen
    elif name == "test":
        from .wiring_test import WiringTest as Chosen
    elif name == "attention":
        from .attention import Attention as Chosen
    else:
        from .sleep import Sleep as Chosen
    return Chosen(director)
