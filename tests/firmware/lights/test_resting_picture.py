"""Sizes, colours and brightness, judged from the bytes on the wires."""

import json
import math
import re
from collections import Counter
from itertools import combinations, pairwise

import pytest

from hanoi.board.client import Board
from hanoi.config.electrics import Electrics
from hanoi.errors import InputError
from hanoi.simulators.virtual import VirtualBoard
from hanoi.verify.pixels import PictureReader, Wiring
from hanoi.wiring.power import brightness_advice
from hanoi_firmware.lights.colours import PALETTES
from hanoi_firmware.lights.layouts import LAYOUTS
from support.boards import config, virtual
from support.pictures import PANEL, SQUARE_8, SQUARE_16, STRIPS, Easel

# Machado, Oliveira and Fernandes (2009), at full severity, for linear light.
EYES = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
}
TO_XYZ_OVER_WHITE = [(0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)]


def disks_seen(easel, disks):
    """Each colour of a full tower from the top, with its number of pixels. Pegs are grey."""
    picture = Wiring(easel.leds).picture(easel.draw("B" * disks))
    from_top = sorted(picture, key=lambda place: -place[1])
    return Counter(picture[at] for at in from_top if len(set(picture[at])) > 1)


def lab(rgb, level, eye):
    def times(matrix, vector):
        return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]

    seen = [min(max(value / level, 0), 1) for value in times(EYES[eye], rgb)]
    x, y, z = (
        t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116
        for t in times(TO_XYZ_OVER_WHITE, seen)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize(
    ("leds", "areas"),
    [
        (STRIPS, [1, 2, 3, 4, 5]),
        ({"height": 60, "max_ma": 600}, [3, 6, 9, 12, 15]),
        (SQUARE_8, [1, 2, 4, 6]),
        (SQUARE_16, [1, 3, 6, 10, 15]),
        (PANEL, [2, 4, 6, 8, 10]),
    ],
)
def test_a_larger_disk_is_larger(leds, areas):
    assert list(disks_seen(Easel(**leds), len(areas)).values()) == areas


@pytest.mark.parametrize(("leds", "most"), [(STRIPS, 5), (SQUARE_8, 4), (SQUARE_16, 7), (PANEL, 8)])
def test_up_to_the_most_graded_all_sizes_differ(leds, most):
    easel = Easel(**leds)
    assert easel.display.towers.shapes.most_graded() == most
    for disks in range(1, most + 2):
        areas = list(disks_seen(easel, disks).values())
        assert all(a < b for a, b in pairwise(areas)) == (disks <= most)


@pytest.mark.parametrize("leds", [SQUARE_16, PANEL])
def test_a_matrix_shows_all_64_disks(leds):
    assert sum(disks_seen(Easel(**leds), 64).values()) == 64


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("disks", [5, 8, 9, 10, 16])
def test_neighbours_differ_to_red_green_blind_eyes(disks, eye):
    easel = Easel()
    colours = [lab(rgb, easel.display.level, eye) for rgb in disks_seen(easel, disks)]
    pairs = combinations(colours, 2) if disks <= 5 else pairwise(colours)
    assert len(colours) == disks
    assert min(math.dist(*pair) for pair in pairs) >= 20


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("brightness", [1, 2, 3, 5])
def test_low_brightness_keeps_the_disks_apart(palette, brightness):
    easel = Easel(palette=palette, brightness=brightness)
    for disks in len(PALETTES[palette]), 10:
        assert len(disks_seen(easel, disks)) == disks


@pytest.mark.parametrize("brightness", [10, 30, 100])
@pytest.mark.parametrize("size", [(16, 16), (32, 8), (32, 32)])
def test_the_advised_current_is_what_the_chosen_brightness_needs(size, brightness):
    leds = {"layout": "matrix", "width": size[0], "height": size[1], "brightness": brightness}
    with pytest.raises(ValueError, match="when dark") as refusal:
        config(leds=leds)
    advised_ma = int(re.search(r"max_ma = (\d+)", str(refusal.value))[1])
    assert virtual(leds=leds | {"max_ma": advised_ma}).status().dimmed_to == 100
    too_little = leds | {"max_ma": advised_ma - 20}
    assert virtual(leds=too_little).status().dimmed_to < 100
    assert f"max_ma = {advised_ma}." in str(brightness_advice(Electrics(config(leds=too_little))))


@pytest.mark.parametrize("leds", [{"height": 60}, {"height": 144, "max_ma": 452}, {"max_ma": 68}])
def test_a_dim_config_is_not_sent_but_a_board_that_holds_it_is_lit(leds):
    with pytest.raises(InputError, match="cannot light 5 disks to 16 of 255") as refusal:
        config(leds=leds).for_board()
    held = Board(VirtualBoard(json.dumps({"leds": leds}).encode(), real_time=False))
    assert min(peaks(held)) >= 8
    advised_ma = int(re.search(r"max_ma = (\d+)", str(refusal.value))[1])
    assert min(peaks(virtual(leds=leds | {"max_ma": advised_ma}))) >= 16


def peaks(board, duration_s=2.5):
    seen = []
    board.link.strips.on_frame = lambda wires: seen.append(max(map(max, wires)))
    board.wait(duration_s)
    return seen


def test_the_advice_for_a_limit_below_the_dark_current_is_enough():
    with pytest.raises(ValueError, match="432 mA when dark") as refusal:
        config(leds={"height": 144})
    advised_ma = int(re.search(r"max_ma = (\d+)", str(refusal.value))[1])
    assert min(peaks(virtual(leds={"height": 144, "max_ma": advised_ma}))) >= 16


def test_under_a_tight_limit_a_resting_disk_never_flickers():
    board, seen = virtual(puzzle={"move_ms": 300}, leds={"max_ma": 100}), set()
    board.link.strips.on_frame = lambda wires: seen.add(wires[0][:3])
    board.wait(4)
    assert len(seen) == 1


def test_it_says_how_much_the_limit_dims():
    easel = Easel(brightness=100)
    peak = max(map(max, easel.draw("AAAAA")))
    assert easel.display.dimmed_to_percent() == peak * 100 // 255 < 30
    easel.display.set_brightness(10)
    assert easel.display.dimmed_to_percent() == 100


def test_going_dark_and_back():
    board = virtual()
    board.send("off")
    assert peaks(board, 3.5) == [0] * 4
    board.send("on")
    assert min(peaks(board, 0.5)) > 16


def test_a_layout_that_repeats_pixels_stays_under_the_limit(monkeypatch):
    monkeypatch.setitem(LAYOUTS, "echo", (1, lambda leds: (3, [[0] * 48])))
    easel = Easel(layout="echo", brightness=100)
    assert 190 < PictureReader(Easel().leds).milliamps(easel.draw("AAA")) <= 200
