"""A fault at a pin, and the advice that goes with it."""

from typing import NamedTuple

from hanoi.protocol.exchange import Settings
from hanoi_firmware.defaults import SERVO_COUNTS, SERVO_NAMES


class PinFault(NamedTuple):
    pin: int
    reason: str
    expected: str
    got: str
    advice: str
    may_be_a_short: bool = True


class PinUses:
    """What each pin of a config is for, in words."""

    def __init__(self, config: Settings) -> None:
        leds, servos, buttons = config["leds"], config["servos"], config["buttons"]
        is_three_wires = leds["layout"] == "strips"
        self.led_pins: list[int] = leds["pins"][: 3 if is_three_wires else 1]
        self.servo_pins: list[int] = servos["pins"][: SERVO_COUNTS[servos["kind"]]]
        self.buzzer_pin: int | None = config["sound"]["pin"]
        self.buzzer_duty: float = 0.5 * (config["sound"]["volume"] / 100) ** 2
        led_names = [f"strip {peg}" for peg in "ABC"] if is_three_wires else ["the LEDs"]
        servo_names = [f"the {name} servo" for name in SERVO_NAMES]
        self._uses: dict[int | None, str] = {
            **dict(zip(self.led_pins, led_names, strict=True)),
            **dict(zip(self.servo_pins, servo_names, strict=False)),
            **{pin: f"button {peg}" for pin, peg in zip(buttons["pins"], "ABC", strict=False)},
            **dict.fromkeys(config["clock"]["rtc_pins"] or (), "the clock module"),
            buttons["stop_pin"]: "the stop button",
            buttons["staff_pin"]: "the staff key",
            servos["power_pin"]: "the sense of the servos' supply",
            self.buzzer_pin: "the buzzer",
        }
        if servos["kind"] == "pointer":
            self._uses[self.servo_pins[0]] = "the pointer"

    def name(self, pin: int) -> str:
        return f"GP{pin} ({self._uses[pin]})"

    def where_to_look(self, pin: int, rail: str = "") -> str:
        """Advice for a pin that may be shorted to a supply `rail`, or to a pin beside it."""
        others = [self.name(other) for other in (pin - 1, pin + 1) if other in self._uses]
        suspects = " or to ".join([rail, *others] if rail else others or ["another wire"])
        unpowered = " A part whose own supply is off can also hold a pin low." * (rail == "ground")
        return (
            f"Look for a short from GP{pin} to {suspects}.{unpowered} "
            "If it is the same with nothing wired to the pin, the firmware is at fault."
        )

    def short_between(self, pin: int, other: int) -> PinFault:
        return PinFault(
            pin,
            f"{self.name(pin)} and {self.name(other)} seem to be shorted together",
            "each pin's own signal",
            "a mixture",
            "Look for solder, a stray strand or a shared breadboard row that joins them.",
        )

    def stuck(self, pin: int, is_high: bool, expected: str) -> PinFault:
        level, rail = ("high", "a supply") if is_high else ("low", "ground")
        reason = f"{self.name(pin)} stays {level}"
        return PinFault(pin, reason, expected, f"a steady {level}", self.where_to_look(pin, rail))


FIRMWARE_AT_FAULT = "No wiring can cause that, so install the firmware again."
