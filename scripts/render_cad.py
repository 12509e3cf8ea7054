"""Draws the pictures in hardware/renders, or with --check fails if one is out of date."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from cad import HARDWARE, Drawing
from PIL import Image, ImageChops, PngImagePlugin

# Each picture's drawing, and its camera: centre, rotation and distance.
RENDERS = {
    "arm": (Drawing("arm_assembly.scad"), "35,0,38,62,0,148,500"),
    "arm-back": (Drawing("arm_assembly.scad", {"swing": 0}), "35,0,40,68,0,25,500"),
    "arm-ring": (Drawing("arm_assembly.scad", {"swing": 0, "apart": 45}), "30,0,65,62,0,215,560"),
    "stand": (Drawing("stand.scad"), "86,50,72,64,0,24,660"),
    "stand-open": (Drawing("stand.scad", {"part": "opened"}), "86,60,130,60,0,30,900"),
    "matrix": (Drawing("matrix.scad"), "0,-25,0,58,0,24,780"),
    "matrix-open": (Drawing("matrix.scad", {"part": "opened"}), "0,-90,-70,74,0,22,1050"),
    "pointer": (Drawing("pointer.scad"), "0,10,15,72,0,28,370"),
}
_MARGIN_PX = 40


def render(path: Path, drawing: Drawing, camera: str) -> None:
    options = "-q", f"--camera={camera}", "--imgsize=2000,1500", "--colorscheme=Tomorrow"
    screen = ["xvfb-run", "-a"] if sys.platform == "linux" and "DISPLAY" not in os.environ else []
    subprocess.run([*screen, *drawing.command(path, *options)], check=True)
    picture = Image.open(path).convert("RGB")
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    drawn = picture.crop(ImageChops.difference(picture, background).getbbox())
    framed = background.resize((drawn.width + 2 * _MARGIN_PX, drawn.height + 2 * _MARGIN_PX))
    framed.paste(drawn, (_MARGIN_PX, _MARGIN_PX))
    notes = PngImagePlugin.PngInfo()
    notes.add_text("source", drawing.stamp(camera))
    framed.reduce(2).quantize(256, Image.Quantize.FASTOCTREE).save(path, pnginfo=notes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    stale = False
    for name, (drawing, camera) in RENDERS.items():
        path = HARDWARE / "renders" / f"{name}.png"
        if not path.exists() or Image.open(path).info.get("source") != drawing.stamp(camera):
            stale = True
            if not only_check:
                render(path, drawing, camera)
            print("Out of date; run `make generate`:" if only_check else "Wrote", path)
    sys.exit(only_check and stale)


if __name__ == "__main__":
    main()
