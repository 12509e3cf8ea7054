"""Commands that report on the puzzle, the firmware and its faults."""

from .. import BUILD, PROTOCOL, VERSION
from .arguments import choice, serial_channel
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts
    from ..protocol.channel import Channel

topic = Topic(repeatable=True)


@topic.command("status")
def _status(parts: "Parts") -> str:
    return words(parts.report())


@topic.command("info")
def _info(parts: "Parts") -> str:
    leds, servos = parts.settings["leds"], parts.settings["servos"]
    return words(
        [
            ("protocol", PROTOCOL),
            ("firmware", VERSION),
            ("build", BUILD),
            ("serial", parts.hardware.meter.serial_number()),
            ("platform", parts.hardware.meter.platform),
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


@topic.command("events", serial_channel, choice("events", ("off", "on")))
def _events(parts: "Parts", channel: "Channel", on: int) -> None:
    channel.outbox.takes_events = bool(on)


@topic.command("faults")
def _faults(parts: "Parts") -> list[str]:
    return parts.faults.lines()


@topic.command("faults clear")
def _clear_faults(parts: "Parts") -> None:
    parts.faults.clear()


def _listed(numbers: list[int]) -> str:
    return ",".join([str(number) for number in numbers])
