"""The host's reader against the firmware's drawing. Neither has seen the other's code."""

import random
from itertools import product

import pytest

from hanoi.verify.pixels import PictureReader, WrongPictureError
from support.pictures import PANEL, SQUARE_8, SQUARE_16, STRIPS, Easel, any_leds


@pytest.mark.parametrize("seed", range(4))
def test_the_firmware_passes_with_any_settings(seed):
    chance = random.Random(seed)
    for _ in range(60):
        easel = Easel(**any_leds(chance))
        reader = PictureReader(easel.leds)
        for disks in chance.randint(1, 8), chance.randint(9, 64):
            for pegs in "ABC", chance.choice("ABC"):
                position = "".join(chance.choices(pegs, k=disks))
                reader.check(easel.draw(position), position)


@pytest.mark.parametrize("leds", [STRIPS, SQUARE_8, SQUARE_16, PANEL])
def test_every_size_of_puzzle_passes_and_no_neighbouring_position_does(leds):
    easel, chance = Easel(**leds), random.Random(1)
    reader = PictureReader(easel.leds)
    for disks in range(1, 65):
        position = "A" + "".join(chance.choices("AABC", k=disks - 1))
        reader.check(easel.draw(position), position)
        assert not _passes(reader, easel.wires, "B" + position[1:])


@pytest.mark.parametrize("leds", [STRIPS, {"brightness": 1}, SQUARE_8, PANEL])
def test_a_picture_passes_as_its_own_position_only(leds):
    easel = Easel(**leds)
    reader = PictureReader(easel.leds)
    easel.draw("CBAC")
    positions = map("".join, product("ABC", repeat=4))
    assert [one for one in positions if _passes(reader, easel.wires, one)] == ["CBAC"]


def _passes(reader, wires, position):
    try:
        reader.check(wires, position)
    except WrongPictureError:
        return False
    return True


def test_live_settings():
    easel = Easel(palette=["#ff0000", "#00ff80", "#0000ff"])
    PictureReader(easel.leds, 30, "own").check(easel.draw("ABC"), "ABC")
    easel.display.set_palette("ocean")
    easel.display.set_brightness(7)
    PictureReader(easel.leds, 7, "ocean").check(easel.draw("ABC"), "ABC")
    assert not _passes(PictureReader(easel.leds, 7), easel.wires, "ABC")


@pytest.mark.parametrize(
    ("layout", "drawn_with", "message"),
    [
        (PANEL, {"first_pixel": "top-right", "serpentine": False}, "mirrored"),
        (PANEL, {"first_pixel": "bottom-left", "serpentine": False}, "upside down"),
        (STRIPS, {"reversed": ["A", "B", "C"]}, "upside down"),
        (STRIPS, {"order": "RGB"}, "red, green, blue show as green, red, blue"),
        (STRIPS, {"palette": "ocean"}, "the LEDs show A = "),
        (STRIPS, {"brightness": 3}, "at a level of 8 in 255"),
        (STRIPS, {"brightness": 100, "max_ma": 2000}, "but max_ma is 200"),
        (STRIPS, {"height": 17}, r"carry \[51, 51, 51\] bytes"),
        ({"layout": "chain", "skip": [0, 0, 2]}, {"skip": [0, 2, 0]}, "LED 33 on wire 1 is lit"),
    ],
)
def test_it_names_a_fault_of_the_whole_picture(layout, drawn_with, message):
    right = Easel(**layout, serpentine=False)
    with pytest.raises(WrongPictureError, match=message):
        PictureReader(right.leds).check(Easel(**layout | drawn_with).draw("CBAAA"), "CBAAA")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda a, b, c: [a, c, b], "disk 1 is on B, not C; .* A = 5 4 3, B = 1, C = 2"),
        (lambda a, b, c: [a, b, bytes(48)], "disk 1 is missing from C"),
        (lambda a, b, c: [a, b[-3:] + b[:-3], c], "disk 2 floats above B"),
        (
            lambda a, b, c: [a[15:36] + a[:15] + a[36:], b, c],
            "the disks on A are in the wrong order",
        ),
        (lambda a, b, c: [a, b, c[:3] + c[:-3]], "wrong shape"),
        (lambda a, b, c: [bytes(48)] * 3, "every LED is dark"),
    ],
)
def test_it_says_what_the_towers_show_instead(spoil, message):
    easel = Easel()
    with pytest.raises(WrongPictureError, match=message):
        PictureReader(easel.leds).check(spoil(*easel.draw("CBAAA")), "CBAAA")


@pytest.mark.parametrize(
    ("row", "pixel", "passes"),
    [(15, [20] * 3, True), (15, [40] * 3, False), (15, [20, 0, 0], False), (9, [20] * 3, False)],
)
def test_only_a_dim_grey_near_the_top_passes_as_a_mark(row, pixel, passes):
    easel = Easel()
    a, b, c = map(bytearray, easel.draw("AAAAA"))
    c[3 * row : 3 * row + 3] = pixel
    assert _passes(PictureReader(easel.leds), [a, b, c], "AAAAA") == passes


def test_milliamps():
    reader = PictureReader(Easel(height=2, order="WRGB").leds)
    assert reader.milliamps([bytes(8), b"\xff" * 8, b"\x33" + bytes(7)]) == 6 + 160 + 4
