"""The movers that drive servos: a pointer that follows each move, and an arm that carries real
disks. core/mover.py has their base class."""

from ..core.mover import Mover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from ..hardware import Pulses


def make_mover(settings: "Settings", pulses: "Pulses") -> Mover:
    """Servo code is loaded only where it is used, which shortens the start."""
    kind = settings["servos"]["kind"]
    if kind == "arm":
        from .arm import Arm

        return Arm(settings, pulses)
    if kind == "pointer":
        from .pointer import Pointer

        return Pointer(settings, pulses)
    return Mover()
