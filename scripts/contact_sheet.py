"""Draws every state of the lights on four kinds of LEDs, from the bytes on their wires.

A virtual board is played with its buttons. Each row of a sheet is one state, from left to right in
time. `--unlabelled` shuffles the rows and leaves out their names, to try them on a newcomer.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from hanoi.config.schema import Config
from hanoi.drawing.colours import TO_SCREEN
from hanoi.simulators.virtual import VirtualBoard
from hanoi.verify.pixels import Wiring

LAYOUTS: dict[str, dict[str, Any]] = {
    "strips": {},
    "8x8": {"layout": "matrix", "width": 8, "height": 8},
    "16x16": {"layout": "matrix", "width": 16, "height": 16, "max_ma": 1500},
    "8x32": {"layout": "matrix", "width": 32, "height": 8, "max_ma": 1500},
}
_SHEET_WIDTH = 1500
_LABEL_WIDTH = 150
_GAP = 14
_FRAME_S = 1 / 60
_UNLIT = (20, 20, 24)
_PERFECT_3 = "AC AB CB AC BA BC AC"
Frames = list[list[bytes]]


class Player:
    """Presses a virtual board's buttons, and films its wires."""

    def __init__(self, leds: dict[str, Any], **puzzle: Any) -> None:
        self.config = Config.model_validate({"leds": leds, "puzzle": puzzle})
        self.board = VirtualBoard(self.config.for_board(), real_time=False)

    def wait(self, duration_s: float) -> None:
        self.board.run_unread(duration_s)

    def press(self, pegs: str, held_s: float = 0.08, gap_s: float = 0.4) -> None:
        for peg in pegs.replace(" ", ""):
            self.wait(gap_s)
            self.board.buttons.closed = 1 << "ABC".index(peg)
            self.wait(held_s)
            self.board.buttons.closed = 0
            self.wait(0.05)

    def film_effect(self, most_s: float = 60) -> Frames:
        """From the start of the next effect, or from now if one is on, to its end."""
        scene, frames = self.board.device.director.mover.scene, []
        while not scene.effect:
            self.wait(_FRAME_S)
        effect = scene.effect
        while scene.effect == effect and len(frames) * _FRAME_S < most_s:
            frames.append(self.board.strips.wires)
            self.wait(_FRAME_S)
        return frames

    def film_rest(self) -> Frames:
        self.wait(0.6)
        return [self.board.strips.wires]


def states(leds: dict[str, Any]) -> Iterator[tuple[str, Frames]]:
    player = Player(leds, disks=4 if leds.get("width") == 8 else 5, idle_s=600, invite_s=6)
    yield "invitation", player.film_effect()
    player.press("B")
    yield "your turn", player.film_effect()
    frames = player.film_rest()
    for move in "AC", "AB", "CB":
        player.press(move)
        frames += player.film_rest()
    yield "playing", frames
    player.press("B")
    yield "held", player.film_effect(1)
    player.press("B A B")
    yield "refusal", player.film_effect()
    player.press("A")
    player.press("B", held_s=0.75)
    yield "hint", player.film_effect(1.2)
    player.press("C", held_s=0.8)
    player.press("A" * (player.config.puzzle.disks - 3))
    yield "menu", player.film_effect(2.9)
    player.press("B AB AC BC AB CA CB AB")
    yield "wrong peg", player.film_effect()
    player.press("BC BA CA BC AB AC BC")
    yield "win", player.film_effect()
    player = Player(leds, disks=3, mode="play")
    player.press(_PERFECT_3)
    yield "perfect win", player.film_effect()
    yield from other_rules(leds)
    yield "show's end", Player(leds, disks=3).film_effect()
    player = Player(leds, mode="clock", invite_s=0)
    player.board.write(b"clock 0 1234567890 1000\n")
    player.wait(0.35)
    frames = player.film_rest()
    yield "clock", frames
    yield "clock's climb", player.film_effect()
    if leds:
        yield "clock's move", player.film_effect()
        player.film_effect()
        yield "clock's years", player.film_effect()


def other_rules(leds: dict[str, Any]) -> Iterator[tuple[str, Frames]]:
    for rules in "cyclic", "adjacent":
        player = Player(leds, disks=3, mode="play", rules=rules, idle_s=600)
        yield f"{rules}: rules", player.film_effect()
        player.press("A")
        yield f"{rules}: held", player.film_effect(1)
        player.press("C")
        yield f"{rules}: refusal", player.film_effect()
    player = Player(leds, disks=3, mode="play", menu_rules=["classic", "cyclic"])
    player.press("CC", held_s=0.75)
    yield "menu: rules", player.film_effect()


def lamps(wiring: Wiring, wires: list[bytes], exposure: float) -> Image.Image:
    strips = wiring.width == 3
    pitch = 12 if wiring.height <= 8 and wiring.width <= 8 else 8
    across = 26 if strips else pitch
    image = Image.new("RGB", (wiring.width * across, wiring.height * pitch))
    pen = ImageDraw.Draw(image)
    for (x, y), rgb in wiring.picture(wires).items():
        left, top = x * across + (7 if strips else 0), (wiring.height - 1 - y) * pitch
        seen = [TO_SCREEN[min(round(value * exposure), 255)] for value in rgb]
        box = left, top, left + (11 if strips else pitch - 2), top + pitch - 2
        pen.rounded_rectangle(box, 2, tuple(map(max, seen, _UNLIT)))
    return image


def sheet(leds: dict[str, Any], labelled: bool) -> Image.Image:
    wiring = Wiring(Config.model_validate({"leds": leds}).leds.model_dump())
    rows = list(states(leds))
    if not labelled:
        random.shuffle(rows)
    # The eye adapts to the brightest LED, so that is drawn at the screen's full strength.
    exposure = 255 / max(max(map(max, frames[0])) for _, frames in rows)
    width, height = (side + _GAP for side in lamps(wiring, rows[0][1][0], 0).size)
    columns = min((_SHEET_WIDTH - _LABEL_WIDTH) // width, 12)
    image = Image.new("RGB", (_LABEL_WIDTH + columns * width, len(rows) * height + _GAP), "#303038")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(17)
    for row, (name, frames) in enumerate(rows):
        top = _GAP + row * height
        pen.text((8, top + height // 3), name if labelled else str(row + 1), font=font)
        count = min(columns, len(frames))
        for column in range(count):
            wires = frames[(2 * column + 1) * len(frames) // (2 * count)]
            image.paste(lamps(wiring, wires, exposure), (_LABEL_WIDTH + column * width, top))
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--unlabelled", action="store_true")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, leds in LAYOUTS.items():
        path = arguments.folder / f"{name}.png"
        sheet(leds, not arguments.unlabelled).save(path)
        print("Wrote", path)


if __name__ == "__main__":
    main()
