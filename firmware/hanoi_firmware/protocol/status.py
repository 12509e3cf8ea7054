"""The board's state as `key=value` words."""

from .. import BUILD, PROTOCOL, VERSION
from ..core.counts import from_count
from ..core.director import CLOCK, MODE_NAMES, PLAY
from ..core.game import STATE_NAMES
from ..core.moves import NO_MOVE, PEG_NAMES, disk_of, source_of, target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..core.director import Director
    from ..device import Device

    Fields = list[tuple[str, object]]

_YEAR_MS = 31_556_952_000


def words(fields: "Fields") -> str:
    return " ".join([f"{key}={value}" for key, value in fields])


def move_text(move: int) -> str:
    if move == NO_MOVE:
        return "none"
    return f"{disk_of(move) + 1}:{PEG_NAMES[source_of(move)]}->{PEG_NAMES[target_of(move)]}"


def _letters(pegs: bytearray, disks: int) -> str:
    return "".join([PEG_NAMES[peg] for peg in pegs[:disks]])


def _listed(numbers: "Iterable[int]") -> str:
    return ",".join([str(number) for number in numbers])


def status(device: "Device") -> str:
    director = device.director
    solver = director.table.solver
    fields: Fields = [
        ("mode", MODE_NAMES[director.mode]),
        ("home", MODE_NAMES[director.home]),
        ("disks", solver.disks),
        ("to", PEG_NAMES[solver.target]),
        ("position", _letters(solver.pegs, solver.disks)),
        ("left", from_count(solver.left())),
        ("next", move_text(solver.peek())),
    ]
    fields += _game_fields(director) if director.mode == PLAY else _show_fields(director)
    if device.servos:
        widths_us = [axis.width_us if axis.powered else 0 for axis in device.servos.axes]
        fields += [("servos", device.servos.state_name()), ("pulses_us", _listed(widths_us))]
    return words(fields)


def _game_fields(director: "Director") -> "Fields":
    game = director.game
    return [
        ("state", STATE_NAMES[game.state]),
        ("move", game.moves),
        ("minimum", from_count(game.minimum)),
        ("held", "none" if game.held == NO_MOVE else PEG_NAMES[source_of(game.held)]),
        ("time_ms", game.time_ms),
    ]


def _show_fields(director: "Director") -> "Fields":
    show = director.last_show()
    solver = show.table.solver
    fields: Fields = [
        ("state", "running" if show.running else "paused"),
        ("move", from_count(solver.made())),
        ("origin", _letters(solver.origin, solver.disks)),
        ("move_ms", show.move_ms),
    ]
    if director.mode == CLOCK:
        end_ms = director.clock_since_s * 1000 + from_count(solver.total) * show.move_ms
        fields.append(("ends_year", 1970 + end_ms // _YEAR_MS))
    return fields


def info(device: "Device") -> str:
    settings = device.settings
    leds, servos = settings["leds"], settings["servos"]
    return words(
        [
            ("protocol", PROTOCOL),
            ("firmware", VERSION),
            ("build", BUILD),
            ("platform", device.meter.platform),
            ("layout", leds["layout"]),
            ("width", device.display.canvas.width),
            ("height", device.display.canvas.height),
            ("order", leds["order"]),
            ("led_pins", _listed(leds["pins"])),
            ("button_pins", _listed(settings["buttons"]["pins"])),
            ("servos", servos["kind"]),
            ("min_us", servos["min_us"]),
            ("max_us", servos["max_us"]),
        ]
    )
