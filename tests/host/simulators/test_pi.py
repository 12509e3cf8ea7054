"""The Raspberry Pi driver against Blinka's own code, with stand-ins for its C libraries."""

import importlib
import json
import os
import subprocess
import sys
import tomllib
from importlib.resources import files
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

from hanoi.errors import HanoiError
from hanoi.simulators.pi_strip import PiStrip
from support.boards import HANOI

BACK_END = "adafruit_blinka.microcontroller.bcm283x.neopixel"


def test_the_extra_installs_every_back_end_that_blinka_needs_for_leds():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    on_a_pi = {"sys_platform": "linux", "platform_machine": "aarch64"}
    extra = map(Requirement, project["optional-dependencies"]["pi"])
    ours = {each.name for each in extra if not each.marker or each.marker.evaluate(on_a_pi)}
    theirs = json.loads(files("adafruit_blinka").joinpath("platform_dependencies.json").read_text())
    for module in "gpiod", "_rpi_ws281x", "adafruit_raspberry_pi5_neopixel_write":
        assert Requirement(theirs["packages"][module]["requirement"]).name in ours


@pytest.mark.parametrize("board", ["RASPBERRY_PI_4B", "RASPBERRY_PI_5"])
def test_a_missing_back_end_is_explained(tmp_path, board):
    (tmp_path / "a.toml").write_text("[leds]\nlayout = 'chain'")
    result = subprocess.run(
        [*HANOI, "sim", "--config", tmp_path / "a.toml", "--pi-gpio", "18"],
        env={name: value for name, value in os.environ.items() if "BLINKA" not in name}
        | {"BLINKA_FORCEBOARD": board, "BLINKA_FORCECHIP": "BCM2XXX"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert "[pi]" in line


@pytest.fixture
def pi_4(monkeypatch):
    """Blinka's back end for a Pi 4 or older. Gives a pin, and the C library's stand-in."""
    monkeypatch.setitem(os.environ, "BLINKA_OS_AGNOSTIC", "1")
    import board
    import neopixel

    library = Mock()
    library.ws2811_init.return_value = library.WS2811_SUCCESS
    library.ws2811_render.return_value = library.WS2811_SUCCESS
    library.ws2811_channel_t_gpionum_get.return_value = board.NEOPIXEL.id
    library.ws2811_channel_t_strip_type_get = lambda _: (
        library.ws2811_channel_t_strip_type_set.call_args.args[1]
    )
    monkeypatch.setitem(sys.modules, "_rpi_ws281x", library)
    monkeypatch.delitem(sys.modules, BACK_END, raising=False)
    monkeypatch.setattr(
        neopixel, "neopixel_write", importlib.import_module(BACK_END).neopixel_write
    )
    return board.NEOPIXEL, library


# Blinka guesses the bytes in a pixel from the length, so it takes 6 RGBW pixels for 8 RGB ones.
@pytest.mark.parametrize(("order", "count"), [("GRB", 5), ("GRBW", 5), ("GRBW", 6), ("WBGR", 7)])
def test_the_wire_gets_the_boards_bytes_whatever_blinka_guesses(pi_4, order, count):
    pin, library = pi_4
    wire = bytes(range(1, count * len(order) + 1))
    PiStrip(pin, count, order).show([wire])
    words = [call.args[2].to_bytes(4) for call in library.ws2811_led_set.call_args_list]
    has_white = library.ws2811_channel_t_strip_type_get(0) is library.SK6812_STRIP_RGBW
    # rpi_ws281x holds a pixel as 0xWWRRGGBB, and these two strip types send R, G, B, then W.
    assert b"".join(word[1:] + word[:1] * has_white for word in words) == wire


def test_a_strip_that_cannot_start_is_explained_and_not_written_again(pi_4):
    pin, library = pi_4
    library.ws2811_init.return_value = -5
    strip = PiStrip(pin, 1, "GRB")
    with pytest.raises(HanoiError, match="root"):
        strip.show([bytes(3)])
    strip.close()
    library.ws2811_render.assert_not_called()
