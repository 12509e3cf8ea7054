"""The documents that a builder needs for a config."""

import csv
import io

from hanoi.config.electrics import PICO_MA, SERVO_STALL_MA, USB_MA, Electrics, supply_for
from hanoi.config.schema import Config
from hanoi.views.schematic import schematic


def documents(config: Config) -> dict[str, str]:
    electrics = Electrics(config)
    parts = io.StringIO()
    csv.writer(parts, lineterminator="\n").writerows(
        [("quantity", "part", "use"), *electrics.parts()]
    )
    return {
        "wiring.svg": schematic(electrics),
        "parts.csv": parts.getvalue(),
        "power.md": _power_budget(electrics),
    }


def _power_budget(electrics: Electrics) -> str:
    leds = electrics.config.leds
    main = f"USB, {USB_MA} mA" if electrics.on_usb else supply_for(electrics.main_ma)
    lines = [
        "# Power budget",
        "",
        "| Load | Most current | Supply |",
        "|---|---|---|",
        f"| {leds.count} LEDs, held to `max_ma` | {leds.max_ma} mA | {main} |",
        f"| Pico and level shifter | {PICO_MA} mA | the same |",
    ]
    if servos := len(electrics.servo_names()):
        supply = f"their own {supply_for(electrics.servo_ma)}"
        lines.append(
            f"| Servos, stalled: {servos} × {SERVO_STALL_MA} mA | {electrics.servo_ma} mA | {supply} |"
        )
    lines += ["", "These are calculated limits, not measurements. Join all the grounds."]
    if not electrics.on_usb:
        lines.append(
            "The supply reaches VSYS through the diode. On VBUS it would feed the computer."
        )
    if leds.max_ma > 2000:
        lines.append("Over 2 A, use a fuse and thick wire, and feed the LEDs at both ends.")
    return "\n".join(lines) + "\n"
