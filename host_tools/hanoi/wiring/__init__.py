"""The documents that a builder needs for a config.

`design` turns the config into a `Circuit`: parts, and one list of connections. The schematic is
drawn straight from that. For the breadboard picture, `seating` puts parts in holes, `rows` lays out
the "loose" parts that lie beside the board, `routing` finds each wire's course, and the `_art`
modules draw. It is all plain Python, since the web page runs it again after each edit.
"""

from hanoi.config.electrics import Electrics
from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi.wiring.breadboard import Breadboard
from hanoi.wiring.design import design
from hanoi.wiring.parts import parts_csv
from hanoi.wiring.power import power_budget
from hanoi.wiring.schematic import schematic
from hanoi.wiring.steps import steps


def documents(config: Config, pi: bool = False) -> dict[str, str]:
    """Each file's name and text. With `pi`, a Raspberry Pi computer takes the Pico's place."""
    if pi and len(config.leds.used_pins) > 1:
        raise InputError(
            'A Raspberry Pi drives one wire. Use a --config with layout = "chain" or "matrix".'
        )
    electrics = Electrics(config, pi)
    circuit = design(electrics)
    board = Breadboard(electrics, circuit)
    return {
        "breadboard.svg": board.svg(),
        "connections.md": steps(board),
        "wiring.svg": schematic(circuit),
        "parts.csv": parts_csv(electrics, board),
        "power.md": power_budget(electrics, circuit),
    }
