"""Boards to test with, and ways to read their LEDs."""

import importlib
import pkgutil
import subprocess
import sys
from contextlib import contextmanager

from click.testing import CliRunner

from hanoi.board.client import Board
from hanoi.cli import main
from hanoi.config.schema import Config
from hanoi.simulators.virtual import VirtualBoard
from hanoi.verify.pixels.legend import Legend, palette_colours
from hanoi_firmware import commands

HANOI = [sys.executable, "-m", "hanoi"]


def command_names():
    """Every serial command, found by looking in each file of the firmware's commands."""
    files = pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")
    modules = [importlib.import_module(file.name) for file in files]
    return [
        name for module in modules if hasattr(module, "topic") for name in module.topic.handlers
    ]


def config(**sections):
    return Config.model_validate(sections)


def virtual(files=None, **sections):
    board = Board(VirtualBoard(config(**sections).for_board(), real_time=False, files=files))
    board.hello()
    return board


def heard(board):
    """The event lines from now on, as they gather."""
    board.exchange.event_lines.clear()
    return board.exchange.event_lines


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
    """The position on three strips, or None unless each disk rests in its place and its colour.
    Pixels in no disk's colour are passed over, so a game's marks may be there too."""
    legend = Legend(disks, 3, len(towers[0]), palette_colours("rainbow"))
    level = max(max(pixel) for tower in towers for pixel in tower)
    seen = {
        (x, y): disk
        for x, tower in enumerate(towers)
        for y, pixel in enumerate(tower)
        for disk, colour in enumerate(legend.colours)
        if pixel == tuple(value * (level + 1) // 256 for value in colour)
    }
    pegs = {disk: "ABC"[x] for (x, _), disk in seen.items()}
    if len(pegs) < disks:
        return None
    position = "".join(pegs[disk] for disk in range(disks))
    rests = [legend.disks_at(position, rows + 1) for rows in range(legend.most_thickness)]
    return position if seen in rests else None


def without_repeats(items):
    return [item for index, item in enumerate(items) if index == 0 or item != items[index - 1]]
