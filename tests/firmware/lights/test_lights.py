import os
import random
from itertools import pairwise, permutations, product

import pytest

from hanoi.simulators.pi_strip import PiStrip
from hanoi_firmware.lights.layouts import LAYOUTS, UNUSED, Layout, wire_count
from hanoi_firmware.lights.packer import Packer
from support.boards import config, position_shown, towers_of, virtual

MATRIX = {"layout": "matrix", "width": 32, "height": 8, "max_ma": 400}


def wires(**leds):
    return [list(wire) for wire in Layout(config(leds=leds).leds.model_dump()).wires]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_has_the_wires_that_it_declares(layout):
    assert len(wires(layout=layout, height=2)) == wire_count(layout)


def test_strips_and_a_chain():
    assert wires(height=2) == [[0, 3], [1, 4], [2, 5]]
    chain = wires(layout="chain", height=2, reversed=["B"], skip=[1, 0, 2])
    assert chain == [[UNUSED, 0, 3, 4, 1, UNUSED, UNUSED, 2, 5]]


@pytest.mark.parametrize(
    ("corner", "lines", "serpentine", "order"),
    [
        ("top-left", "columns", True, [3, 0, 1, 4, 5, 2]),
        ("top-left", "rows", False, [3, 4, 5, 0, 1, 2]),
        ("bottom-right", "columns", True, [2, 5, 4, 1, 0, 3]),
        ("bottom-left", "rows", True, [0, 1, 2, 5, 4, 3]),
        ("top-right", "columns", False, [5, 2, 4, 1, 3, 0]),
    ],
)
def test_a_matrix_in_any_rotation(corner, lines, serpentine, order):
    shape = {"first_pixel": corner, "lines": lines, "serpentine": serpentine}
    assert wires(layout="matrix", width=3, height=2, **shape) == [order]


@pytest.mark.parametrize(
    ("tiling", "order"),
    [
        ({}, [12, 13, 8, 9, 14, 15, 10, 11, 4, 5, 0, 1, 6, 7, 2, 3]),
        ({"tiles_serpentine": True}, [12, 13, 8, 9, 14, 15, 10, 11, 6, 7, 2, 3, 4, 5, 0, 1]),
        ({"tiles_turned": [2, 3]}, [12, 13, 8, 9, 11, 10, 15, 14, 1, 0, 5, 4, 6, 7, 2, 3]),
        (
            {"skip": [2], "tiles": [1, 1]},
            [UNUSED] * 2 + [12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3],
        ),
    ],
)
def test_tiled_panels(tiling, order):
    panels = {"layout": "matrix", "width": 4, "height": 4, "lines": "rows", "serpentine": False}
    assert wires(**panels | {"tiles": [2, 2]} | tiling) == [order]


def test_a_move_is_a_smooth_lift_travel_and_drop():
    board = virtual(puzzle={"disks": 1}, leds=MATRIX | {"height": 16, "width": 16})
    board.wait(0.98)
    path = []
    for _ in range(52):
        board.wait(1 / 60)
        pixels = board.link.device.display.canvas.pixels
        red = [max(pixels[at + 2] - pixels[at + 1], 0) for at in range(0, len(pixels), 4)]
        path.append(
            [
                sum(f(n) * r for n, r in enumerate(red)) / sum(red)
                for f in (lambda n: n % 16, lambda n: n // 16)
            ]
        )
    steps = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(path)]
    assert max(abs(dx) + abs(dy) for dx, dy in steps) < 1.1
    assert max(min(abs(dx), abs(dy)) for dx, dy in steps) < 0.25, "it never cuts a corner"
    assert (path[0], path[-1]) == (
        pytest.approx([2, 4.5], abs=0.1),
        pytest.approx([12, 4.5], abs=0.1),
    )


@pytest.mark.parametrize(
    "leds",
    [{}, {"max_ma": 90}, {"order": "GRBW"}, {"layout": "chain", "skip": [3, 3, 3]}, MATRIX]
    + [{"height": 300, "max_ma": 1600}],
)
def test_every_frame_is_under_the_limit(leds):
    board = virtual(puzzle={"disks": 3, "move_ms": 100}, leds=leds | {"brightness": 100})
    limits = config(leds=leds).leds
    drawn_ma = []
    board.link.strips.on_frame = lambda frame: drawn_ma.append(
        limits.count + sum(map(sum, frame)) * 20 / 255
    )
    board.wait(2.5)
    for command in "play", "press B", "hint", "test A white":
        board.send(command)
        board.wait(0.5)
    assert limits.max_ma * 0.9 < max(drawn_ma) <= limits.max_ma


def test_a_still_picture_is_sent_only_once_a_second():
    board, frames = virtual(), []
    board.send("pause")
    board.wait(0.1)
    board.link.strips.on_frame = frames.append
    board.wait(3.1)
    assert [position_shown(towers_of(frame), 5) for frame in frames] == ["AAAAA"] * 3


@pytest.fixture
def adafruit(monkeypatch):
    monkeypatch.setitem(os.environ, "BLINKA_OS_AGNOSTIC", "1")
    import board
    import neopixel

    sent = []
    monkeypatch.setattr(neopixel, "neopixel_write", lambda pin, data: sent.append(bytes(data)))
    return neopixel, board.NEOPIXEL, sent


ORDERS = ["".join(order) for names in ("RGB", "RGBW") for order in permutations(names)]


@pytest.mark.parametrize("order", ORDERS)
def test_wire_bytes_match_adafruits(adafruit, order):
    neopixel, pin, sent = adafruit
    values = list(product((0, 7, 255), repeat=3))
    values += [tuple(random.Random(n).randbytes(3)) for n in range(21)]
    leds = config(leds={"order": order, "brightness": 100, "max_ma": 9000}).leds.model_dump()
    packer = Packer(leds, Layout(leds).wires)
    packer.pack(
        bytearray(byte for red, green, blue in values for byte in (blue, green, red, 0)), 255
    )
    for peg in range(3):
        strip = neopixel.NeoPixel(pin, 16, bpp=len(order), pixel_order=order, auto_write=False)
        strip[:] = values[peg::3]
        strip.show()
    assert sent == packer.wires


@pytest.mark.parametrize("order", ["GRB", "RGB", "GRBW", "RGBW"])
def test_the_raspberry_pi_driver_sends_the_boards_bytes(adafruit, order):
    _, pin, sent = adafruit
    board, frames = virtual(leds={"layout": "chain", "order": order}), []
    strip = PiStrip(pin, 48, order)
    board.link.strips.on_frame = lambda frame: (frames.append(frame[0]), strip.show(frame))
    board.wait(1.5)
    strip.close()
    assert len(set(frames)) > 10
    assert sent == [*frames, bytes(48 * len(order))]
