"""The power budget: what draws how much, and through which fuse and wire."""

import textwrap

from hanoi.config.electrics import PICO_MA, SERVO_STALL_MA, USB_MA, Electrics, supply_for
from hanoi.errors import Change, Problem
from hanoi.wiring.circuit import Circuit, Kind
from hanoi_firmware.lights.packer import DARK_LED_MA

# If the LEDs get at least this share of their full light on USB, no power supply is advised.
_SLIGHT_DIMMING = 0.6


def power_budget(electrics: Electrics, circuit: Circuit) -> str:
    leds = electrics.config.leds
    main = f"USB, {USB_MA} mA" if electrics.on_usb else supply_for(electrics.main_ma)
    limit = "held to `max_ma`" if electrics.led_ma == leds.max_ma else "all fully lit"
    logic = "Level shifter" if electrics.pi else "Pico and small parts"
    lines = [
        "# Power budget",
        "",
        "These are calculated limits, not measurements.",
        "",
        *(
            [textwrap.fill(str(advice), 100), ""]
            if (advice := brightness_advice(electrics))
            else []
        ),
        "| Load | Most current | Supply |",
        "|---|---|---|",
        f"| {leds.count} LEDs, {limit} | {electrics.led_ma} mA | {main} |",
        f"| {logic} | {PICO_MA} mA | the same |",
    ]
    if servos := len(electrics.servo_names):
        load = f"Servos, stalled: {servos} × {SERVO_STALL_MA} mA"
        supply = f"their own {supply_for(electrics.servo_ma)}"
        lines.append(f"| {load} | {electrics.servo_ma} mA | {supply} |")
    if supplies := circuit.of_kind(Kind.SUPPLY):
        lines += ["", "| From | To | Fuse | Wire, + and − |", "|---|---|---|---|"]
        for part in circuit.of_kind(Kind.SUPPLY, Kind.FUSE):
            to, fuse = ("the fuses", "") if part in supplies else (part.use, part.value)
            lines.append(f"| {part.name} | {to} | {fuse} | {part.awg} AWG |")
    lines.append("")
    for note in _notes(electrics, bool(supplies)):
        lines.append(textwrap.fill(note, 100, initial_indent="- ", subsequent_indent="  "))
    return "\n".join(lines) + "\n"


def brightness_advice(electrics: Electrics) -> Problem | None:
    """What to change before buying anything, if max_ma dims the LEDs."""
    config = electrics.config
    leds, needed_ma = config.leds, config.leds.ma_for_brightness(config.puzzle.disks)
    dark_ma = leds.count * DARK_LED_MA
    is_slight = leds.max_ma - dark_ma >= _SLIGHT_DIMMING * (needed_ma - dark_ma)
    if leds.max_ma >= needed_ma or (is_slight and electrics.on_usb):
        return None
    brighter = config.model_copy(update={"leds": leds.model_copy(update={"max_ma": needed_ma})})
    needed = Electrics(brighter, electrics.pi)
    power = (
        "USB can give that"
        if needed.on_usb
        else f"That needs a supply of {supply_for(needed.main_ma)}"
    )
    return Problem(
        f"Before you buy: these parts are for a limit of {leds.max_ma} mA, which leaves the disks "
        "dimmer than leds.brightness asks for.",
        Change("leds.max_ma", str(needed_ma), f"For that brightness, set {{}}. {power}."),
    )


def _notes(electrics: Electrics, has_supply: bool) -> list[str]:
    notes = []
    if electrics.on_usb:
        notes.append("Add no large capacitor to the LEDs: USB allows only 10 µF.")
    elif electrics.pi:
        notes.append(
            "The Pi keeps its own supply, and shares only data (pin 12) and ground (pin 6). "
            "Join none of its other pins: they are not where a Pico's are."
        )
    else:
        notes.append(
            "The supply reaches the Pico at VSYS, through the diode, so USB may stay plugged in. "
            "Never join it to VBUS, where it would feed the computer."
        )
    if has_supply:
        notes += [
            "AWG is a wire's gauge: a smaller number is thicker, and thicker is always safe. Keep "
            "each wire under 1 m, and the fuses next to their supply.",
            "Before you join a supply, check with a meter that it gives 5 V, and which side is +.",
        ]
    if not electrics.on_usb:
        notes.append(
            "The LEDs' current goes to their own power leads or pads, never through the breadboard."
        )
    if len(electrics.feeds) > 1:
        notes.append(
            "Each fuse feeds the LEDs at one place, with a + and a − wire of its own. Pixels are "
            "counted from 1 at DIN; the nearest power pads will do. Between strips or panels that "
            "have different fuses, join only data and ground."
        )
    if electrics.servo_names:
        notes.append(
            "The supplies share their ground, and never their +. Open the servo switch before you "
            "put your hands in."
        )
        if electrics.config.servos.power_pin is None:
            notes.append(
                "The Pico cannot tell when the servos are switched off, so they may leap when "
                "switched on. Set `servos.power_pin` to a free pin, which adds a wire for that."
            )
    return notes
