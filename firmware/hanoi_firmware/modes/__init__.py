"""What the board can be doing. To add a mode, write a file that ends in `MODE = YourClass`,
and give it a line in MODES. core/director.py has the interface."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director, Mode

# Each mode's name, its file, and whether the board can live in it.
MODES = (
    ("show", "show", True),
    ("play", "game", True),
    ("clock", "clock", True),
    ("menu", "menu", False),
    ("test", "wiring_test", False),
    ("attention", "attention", False),
    ("sleep", "sleep", False),
)
FILES = {name: file for name, file, _ in MODES}
HOMES = [name for name, _, is_home in MODES if is_home]
OFF_SECTION = b"Z"  # the saved record has it only while the board is off


def make(name: str, director: "Director") -> "Mode":
    """A mode's file is loaded only now, so the first frame does not wait for the others."""
    return __import__(f"{__name__}.{FILES[name]}", None, None, ["MODE"]).MODE(director)
