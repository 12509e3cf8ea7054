"""Makes the files that come from other files, or with --check fails if one is out of date."""

import argparse
import json
import sys
from pathlib import Path

from hanoi.config.builds import BUILDS
from hanoi.config.file import parse
from hanoi.config.schema import Config
from hanoi.wiring import documents

HARDWARE = Path(__file__).parent.parent / "hardware"


def wokwi_diagram(config: Config) -> str:
    """The simulator needs no level shifter, resistor or capacitor."""
    parts: list[dict[str, object]] = [{"type": "wokwi-pi-pico", "id": "pico", "top": 0, "left": 0}]
    wires = []
    pins = zip("ABC", config.leds.pins, config.buttons.pins, strict=True)
    for index, (peg, led_pin, button_pin) in enumerate(pins):
        tower, button, left = f"tower{peg}", f"button{peg}", 180 + 110 * index
        strip = {"type": "wokwi-led-strip", "id": tower, "top": -20, "left": left - 160}
        parts.append(strip | {"rotate": 270, "attrs": {"pixels": str(config.leds.height)}})
        parts.append({"type": "wokwi-pushbutton", "id": button, "top": 240, "left": left})
        wires += [
            [f"pico:GP{led_pin}", f"{tower}:DIN", "green", []],
            ["pico:VBUS", f"{tower}:VDD", "red", []],
            ["pico:GND.8", f"{tower}:VSS", "black", []],
            [f"pico:GP{button_pin}", f"{button}:1.l", "blue", []],
            ["pico:GND.8", f"{button}:2.l", "black", []],
        ]
    return json.dumps({"version": 1, "parts": parts, "connections": wires}, indent=1) + "\n"


def texts() -> dict[Path, str]:
    files = {}
    for build, toml in BUILDS.items():
        config = parse(toml, Path(build))
        made = documents(config, pi=build == "pi") | {"hanoi.toml": toml}
        if build == "towers":
            made["diagram.json"] = wokwi_diagram(config)
        files |= {HARDWARE / build / name: text for name, text in made.items()}
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    stale = []
    for path, text in texts().items():
        if not path.exists() or path.read_bytes() != text.encode():
            stale.append(path)
            if not only_check:
                path.write_bytes(text.encode())
    for path in stale:
        print("Out of date; run `make generate`:" if only_check else "Wrote", path)
    sys.exit(only_check and bool(stale))


if __name__ == "__main__":
    main()
