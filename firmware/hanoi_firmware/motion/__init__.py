"""Movers with servos: the pointer and the arm."""

from ..core.mover import Mover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section
    from ..hardware import Pulses


def make_mover(config: "Section", pulses: "Pulses") -> Mover:
    """Servo code is loaded only where it is used, which shortens the start."""
    if config["kind"] == "arm":
        from .arm import Arm

        return Arm(config, pulses)
    if config["kind"] == "pointer":
        from .pointer import Pointer

        return Pointer(config, pulses)
    return Mover()
