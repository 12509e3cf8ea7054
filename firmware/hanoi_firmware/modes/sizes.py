"""How many disks a visitor may play with."""

from micropython import const

from ..defaults import MENU_DISKS
from ..lights.shapes import Shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings

# A game gets this many disks if the show has more than anyone would play with.
_VISITOR_DISKS = const(5)


def offered_sizes(settings: "Settings") -> tuple[int, int]:
    """The fewest and the most disks that the menu offers. They are `puzzle.menu_disks`, or else
    from 1 to as many as the LEDs can draw in different sizes. This allocates."""
    chosen, leds = settings["puzzle"]["menu_disks"], settings["leds"]
    if chosen:
        return chosen[0], chosen[1]
    span = leds["width"] // 3 if leds["layout"] == "matrix" else 1
    return 1, min(Shapes(span, leds["height"]).most_graded(), MENU_DISKS)


def usual_size(settings: "Settings") -> int:
    """The number of disks in a game that a visitor starts by pressing a button. This allocates."""
    puzzle = settings["puzzle"]
    fewest, most = offered_sizes(settings)
    disks = puzzle["disks"]
    if disks > MENU_DISKS and puzzle["mode"] != "play":
        disks = min(_VISITOR_DISKS, most)
    return min(max(disks, fewest), most) if puzzle["menu_disks"] else disks
