"""Commands that say how things stand."""

from ... import BUILD, PROTOCOL, VERSION
from ..arguments import choice
from .registry import HELP, command, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts


@command("help", "", "this list")
def _help(parts: "Parts") -> list[str]:
    return [f"{usage:<29}{summary}" for usage, summary in HELP]


@command("status", "", "where the puzzle stands")
def _status(parts: "Parts") -> str:
    return words(parts.report())


@command("info", "", "versions and wiring")
def _info(parts: "Parts") -> str:
    leds, servos = parts.settings["leds"], parts.settings["servos"]
    return words(
        [
            ("protocol", PROTOCOL),
            ("firmware", VERSION),
            ("build", BUILD),
            ("platform", parts.meter.platform),
            ("layout", leds["layout"]),
            ("width", parts.display.canvas.width),
            ("height", parts.display.canvas.height),
            ("order", leds["order"]),
            ("max_ma", leds["max_ma"]),
            ("palettes", ",".join(sorted(parts.display.palettes))),
            ("led_pins", _listed(leds["pins"])),
            ("button_pins", _listed(parts.settings["buttons"]["pins"])),
            ("servos", servos["kind"]),
            ("min_us", servos["min_us"]),
            ("max_us", servos["max_us"]),
        ]
    )


@command("events", "on|off", "the lines that start with *", choice("events", ("off", "on")))
def _events(parts: "Parts", on: int) -> None:
    parts.outbox.takes_events = bool(on)


@command("faults", "", "what has gone wrong")
def _faults(parts: "Parts") -> list[str]:
    return parts.faults.lines()


@command("faults clear", "", "empty that list")
def _clear_faults(parts: "Parts") -> None:
    parts.faults.clear()


def _listed(numbers: list[int]) -> str:
    return ",".join([str(number) for number in numbers])
