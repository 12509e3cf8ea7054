"""Makes the files that come from other files, or with --check fails if one is out of date."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

from PIL import Image, PngImagePlugin

from hanoi.config.file import load
from hanoi.config.schema import Config
from hanoi.views.wiring import documents

HARDWARE = Path(__file__).parent.parent / "hardware"
CAD = HARDWARE / "cad"
# Each picture's source, and its camera: centre, rotation and distance.
RENDERS = {
    "arm.png": ("arm.scad", "42,0,35,62,0,150,450"),
    "arm-back.png": ("arm.scad", "45,0,35,70,0,25,430"),
    "stand.png": ("stand.scad", "75,37,65,72,0,20,500"),
}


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
    files = {HARDWARE / "towers/diagram.json": wokwi_diagram(load(HARDWARE / "towers/hanoi.toml"))}
    for config in HARDWARE.glob("*/hanoi.toml"):
        files |= {config.parent / name: text for name, text in documents(load(config)).items()}
    return files


def render(path: Path, source: str, camera: str, stamp: str) -> None:
    command = ["openscad", "-q", "-o", str(path), f"--camera={camera}", "--imgsize=2000,1500"]
    screen = ["xvfb-run", "-a"] if sys.platform == "linux" and "DISPLAY" not in os.environ else []
    subprocess.run([*screen, *command, "--colorscheme=Tomorrow", CAD / source], check=True)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("source", stamp)
    Image.open(path).convert("RGB").reduce(2).quantize(128).save(path, pnginfo=notes)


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
    # Pixels differ between versions of OpenSCAD, so a picture carries the hash of its source.
    cad = b"".join(path.read_bytes() for path in sorted(CAD.glob("*.scad")))
    for name, (source, camera) in RENDERS.items():
        path, stamp = HARDWARE / "renders" / name, hashlib.sha256(cad + camera.encode()).hexdigest()
        if not path.exists() or Image.open(path).info.get("source") != stamp:
            stale.append(path)
            if not only_check:
                render(path, source, camera, stamp)
    for path in stale:
        print("Out of date; run `make generate`:" if only_check else "Wrote", path)
    sys.exit(only_check and bool(stale))


if __name__ == "__main__":
    main()
