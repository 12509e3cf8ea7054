"""Boards to test with, and ways to read their LEDs."""

import subprocess
import sys
from contextlib import contextmanager

from click.testing import CliRunner

from hanoi.board.client import Board
from hanoi.cli import main
from hanoi.config.schema import Config
from hanoi.transports.virtual import VirtualBoard
from hanoi_firmware.lights.colours import disk_colour

HANOI = [sys.executable, "-m", "hanoi"]


def config(**sections):
    return Config.model_validate(sections)


def virtual(files=None, **sections):
    board = Board(VirtualBoard(config(**sections).for_board(), real_time=False, files=files))
    board.hello()
    return board


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


@contextmanager
def served(*arguments):
    """The port of a `hanoi sim` process."""
    with subprocess.Popen(
        [*HANOI, "sim", *arguments], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def towers_of(wires):
    """GRB wires as lists of (red, green, blue)."""
    return [list(zip(wire[1::3], wire[0::3], wire[2::3], strict=True)) for wire in wires]


def position_shown(towers, disks):
    """The position on three strips, or None unless each disk is in its colour, resting in order."""
    thickness = max(len(towers[0]) // (disks + 1), 1)
    brightest = max(max(pixel) for tower in towers for pixel in tower)
    colours = [disk_colour(disk).to_bytes(3) for disk in range(disks)]
    position = [None] * disks
    for peg, tower in zip("ABC", towers, strict=True):
        lit = [pixel for pixel in tower if max(pixel) > brightest / 10]
        if lit != tower[: len(lit)] or len(lit) % thickness:
            return None
        below = disks
        for level in range(0, len(lit), thickness):
            matches = [
                disk
                for disk, colour in enumerate(colours)
                if all(
                    abs(got - wanted * brightest / 255) <= 1.5
                    for pixel in lit[level : level + thickness]
                    for got, wanted in zip(pixel, colour, strict=True)
                )
            ]
            if not matches or matches[0] >= below or position[matches[0]]:
                return None
            below = matches[0]
            position[below] = peg
    return None if None in position else "".join(position)


def without_repeats(items):
    return [item for index, item in enumerate(items) if index == 0 or item != items[index - 1]]
