"""Judges the picture on the LEDs against the position that it should show.

Mostly it judges resting pictures, which have no disk in the air, and no effect or words over them.
The position says which pixels each disk must light. The picture is right if all those pixels have
exactly their disk's colour, dimmed to one and the same *level*, from 0 to 255. Any other pixel must
be dark, or a dim peg, or a *mark*: part of a game's flag or move counter, which are grey and near
the top. If the LEDs are too dim or too few to show some difference, its absence is not a fault.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from math import dist
from typing import Any

from hanoi.puzzle.moves import Move
from hanoi.verify.pixels.flight import flight_fault
from hanoi.verify.pixels.legend import Legend, palette_colours
from hanoi.verify.pixels.wiring import BLACK, Picture, Place, Rgb, Wiring

_WHITE_LIGHT = 3 * 255  # the sum of a white pixel's three bytes
_BRIGHTEST_PEG = 24  # of 255
_BRIGHTEST_MARK = 128
_MARK_ROWS = 5
_DIMMEST_STRIPED = 16  # below this level, the board does not shade every other disk


class WrongPictureError(Exception):
    """The LEDs do not show the position. The message says what they show instead."""


class PictureReader:
    def __init__(
        self, leds: Mapping[str, Any], brightness: int | None = None, palette: str | None = None
    ) -> None:
        """`leds` is the board's [leds] section, with every key filled in. `brightness` and
        `palette` are the live settings, if they differ; the palette "own" is the config's list."""
        self.wiring = Wiring(leds)
        self.max_ma: int = leds["max_ma"]
        percent: int = brightness or leds["brightness"]
        self._asked_level = max(percent * 255 // 100, percent + 5)
        self._palette = palette_colours(leds["palette"] if palette in (None, "own") else palette)
        self._legends: dict[int, Legend] = {}
        # For each size of puzzle, the level and the disks' thickness in its last resting picture
        self._last_fits: dict[int, tuple[int, int]] = {}

    def milliamps(self, wires: Sequence[bytes]) -> float:
        """What the LEDs draw for any frame, resting or not."""
        return self.wiring.milliamps(wires)

    def check(self, wires: Sequence[bytes], position: str) -> None:
        """Raises WrongPictureError unless the wires show the position, within the current limit.
        A position has a letter for each disk's peg, from the smallest disk, like "CAA"."""
        self.check_wires(wires)
        picture = self.wiring.picture(wires)
        if not self._shows(picture, position):
            raise WrongPictureError(self._explain(picture, position))

    def check_flight(
        self, wires: Sequence[bytes], position: str, move: Move, progress: int
    ) -> bool:
        """As `check`, for a picture in which the disk of the last move is still in the air.
        False if it cannot be judged, because no resting picture has shown how disks are drawn."""
        self.check_wires(wires)
        if len(position) not in self._last_fits:
            return False
        (level, thickness), legend = self._last_fits[len(position)], self._legend(len(position))
        in_the_air = position[: move.disk - 1] + "-" + position[move.disk :]
        # A dim picture matches several brightness levels, so the true level is uncertain. Pegs may
        # therefore be as bright as they would be at the level that was asked for.
        peg_level = _BRIGHTEST_PEG * (self._asked_level + 1) // 256
        has_own_row = len(position) <= self.wiring.height
        disk_level = max(_dimmed(legend.colours[move.disk - 1], level)) * has_own_row
        picture, resting = self.wiring.picture(wires), legend.disks_at(in_the_air, thickness)
        if fault := flight_fault(picture, legend, resting, peg_level, disk_level, move, progress):
            raise WrongPictureError(fault)
        return True

    def check_wires(self, wires: Sequence[bytes]) -> None:
        """Check what must be true of any frame: it has the right length, the LEDs that the config
        skips are dark, and it keeps within the current limit."""
        sent = [len(wire) for wire in wires]
        needed = [leds * len(self.wiring.order) for leds in self.wiring.lengths]
        if sent != needed:
            raise WrongPictureError(f"the wires carry {sent} bytes, but these LEDs take {needed}")
        if lit := self.wiring.lit_but_unused(wires):
            wire, led = lit[0]
            raise WrongPictureError(
                f"LED {led + 1} on wire {wire + 1} is lit, but is to be skipped"
            )
        if sum(map(sum, wires)) > self.wiring.spare_light():
            raise WrongPictureError(
                f"the LEDs draw {self.milliamps(wires):.1f} mA, but max_ma is {self.max_ma}"
            )

    def _legend(self, disks: int) -> Legend:
        if disks not in self._legends:
            wiring, striped = self.wiring, self._asked_level >= _DIMMEST_STRIPED
            self._legends[disks] = Legend(
                disks, wiring.width, wiring.height, self._palette, striped
            )
        return self._legends[disks]

    def _shows(self, picture: Picture, position: str) -> bool:
        for level, thickness, disk_pixels in self._fits(picture, position):
            if level in self._allowed_levels(disk_pixels):
                self._last_fits[len(position)] = level, thickness
                return True
        return False

    def _fits(self, picture: Picture, position: str) -> Iterator[tuple[int, int, int]]:
        """Yield each way in which this could be a picture of the position: the brightness level,
        the disks' thickness, and the number of pixels that the disks then cover.
        """
        legend = self._legend(len(position))
        pegs = legend.peg_columns()
        brightest = max(map(max, picture.values()))
        for thickness in range(legend.most_thickness, 0, -1):
            disks = legend.disks_at(position, thickness)
            rest = {place: rgb for place, rgb in picture.items() if place not in disks}
            marks = [rest.pop(place)[0] for place in _marks(rest, self.wiring.height)]
            if any(rgb != BLACK for (x, _), rgb in rest.items() if x not in pegs):
                continue
            peg_peak = max(map(max, rest.values()), default=0)
            seen = {(legend.colours[disk], picture[place]) for place, disk in disks.items()}
            for level in range(brightest, 256):
                if (
                    all(_dimmed(colour, level) == rgb for colour, rgb in seen)
                    and peg_peak <= _BRIGHTEST_PEG * (level + 1) // 256
                    and max(marks, default=0) <= _BRIGHTEST_MARK * (level + 1) // 256
                ):
                    yield level, thickness, len(disks)

    def _allowed_levels(self, disk_pixels: int) -> range:
        """The levels at which the board may draw disks that have this many pixels.

        It may be dimmer than was asked, to keep within the current limit, but not needlessly so.
        The lowest level allowed is the one at which the disks and one more row, all in white, would
        take half of the current. It is 0 only if even level 1 would pass the limit.
        """
        spare = self.wiring.spare_light()
        pixels = disk_pixels + self.wiring.width
        lowest = max(int(spare / 2 * 256 / (pixels * _WHITE_LIGHT)) - 1, int(3 * pixels <= spare))
        return range(min(lowest, self._asked_level), self._asked_level + 1)

    def _explain(self, picture: Picture, position: str) -> str:
        """Say what is wrong with a picture that does not show the position."""
        if not any(map(any, picture.values())):
            return "every LED is dark"
        for level, _, _ in self._fits(picture, position):
            return (
                f"the disks are in place, but at a level of {level} in 255, where the brightness "
                f"asks for {self._asked_level}"
            )
        for fault, mend in self._likely_faults():
            if self._shows(dict(mend(*pixel) for pixel in picture.items()), position):
                return fault
        unmarked = picture | dict.fromkeys(_marks(picture, self.wiring.height), BLACK)
        return _describe(unmarked, position, self._legend(len(position)))

    def _likely_faults(self) -> Iterator[tuple[str, Callable[[Place, Rgb], tuple[Place, Rgb]]]]:
        """Faults of the whole picture, each with the change to a pixel that would undo it."""
        right, top = self.wiring.width - 1, self.wiring.height - 1
        yield "the picture is mirrored", lambda at, rgb: ((right - at[0], at[1]), rgb)
        yield "the picture is upside down", lambda at, rgb: ((at[0], top - at[1]), rgb)
        yield (
            "the picture is turned half round",
            lambda at, rgb: ((right - at[0], top - at[1]), rgb),
        )
        for r, g, b in permutations(range(3)):
            names = ", ".join(("red", "green", "blue")[channel] for channel in (r, g, b))
            yield (
                f"the colours are mixed up: red, green, blue show as {names}",
                lambda at, rgb, r=r, g=g, b=b: (at, (rgb[r], rgb[g], rgb[b])),
            )


def _marks(picture: Picture, height: int) -> list[Place]:
    """The pixels that could belong to a flag or a counter."""
    return [at for at, rgb in picture.items() if at[1] >= height - _MARK_ROWS and len({*rgb}) == 1]


def _dimmed(colour: Rgb, level: int) -> Rgb:
    red, green, blue = (value * (level + 1) // 256 for value in colour)
    return red, green, blue


def _describe(picture: Picture, position: str, legend: Legend) -> str:
    """Say what the towers hold, reading each lit pixel as the disk whose colour is nearest."""
    level = min(max(map(max, picture.values())), 255)
    colours = [_dimmed(colour, level) for colour in legend.colours]
    stacks: dict[str, list[int]] = {}
    faults = []
    for peg, columns in zip("ABC", legend.towers, strict=True):
        lit = {
            (y, x): min(range(len(colours)), key=lambda disk: dist(colours[disk], rgb))
            for (x, y), rgb in picture.items()
            if x in columns and max(rgb) > level * _BRIGHTEST_PEG // 256
        }
        upwards = sorted(lit, key=lambda at: (at[0], -lit[at]))
        stacks[peg] = stack = list(dict.fromkeys(lit[at] for at in upwards))
        rows = {y for y, _ in lit}
        faults += [
            f"disk {lit[y, x] + 1} floats above {peg}"
            for y, x in upwards
            if y and y - 1 not in rows
        ]
        if stack != sorted(stack, reverse=True):
            faults.append(f"the disks on {peg} are in the wrong order")
    visible = sorted(set(legend.disks_at(position, 1).values()))
    for disk in visible:
        seen_on = [peg for peg, stack in stacks.items() if disk in stack]
        if not seen_on:
            faults.append(f"disk {disk + 1} is missing from {position[disk]}")
        elif seen_on != [position[disk]]:
            faults.append(f"disk {disk + 1} is on {' and '.join(seen_on)}, not {position[disk]}")
    if not faults:
        faults.append("a disk has the wrong shape or colour, or a stray pixel is lit")
    held = ", ".join(
        f"{peg} = {' '.join(str(disk + 1) for disk in stack) or 'empty'}"
        for peg, stack in stacks.items()
    )
    return f"{faults[0]}; from the bottom up, the LEDs show {held}"
