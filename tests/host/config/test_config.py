import re
from pathlib import Path

import pytest

from hanoi.config.file import load, parse, update_servos
from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi_firmware.defaults import DEFAULTS
from support.boards import run

ARM = "[servos]\nkind='arm'\npegs_us=[1100,1500,1900]\ngrip_open_us=1700\ngrip_closed_us=1300\n"


def test_init_writes_the_defaults_and_overwrites_nothing(tmp_path):
    path = tmp_path / "hanoi.toml"
    assert run("init", path).exit_code == 0
    uncommented = re.sub(r"^# (\w+ =)(?!.*unless set)", r"\1", path.read_text(), flags=re.MULTILINE)
    assert load(path) == parse(uncommented, path) == Config()
    assert Config().model_dump() | {"written": DEFAULTS["written"]} == DEFAULTS
    path.write_text("mine")
    assert (run("init", path).exit_code, path.read_text()) == (2, "mine")


def test_a_file_as_people_save_it(tmp_path):
    path = tmp_path / "hanoi.toml"
    path.write_bytes(
        '\ufeff\r\n[LEDs]\r\n\r\nOrder =\xa0"rgb"  \r\n[Puzzle]\r\nmode="Clock"'.encode()
    )
    config = load(path)
    assert (config.leds.order, config.puzzle.mode, config.puzzle.disks) == ("RGB", "clock", 64)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[puzzle]\ndisks = 65", "puzzle.disks must be a whole number from 1 to 64, not 65"),
        ("[puzzle]\ndisks = true", "puzzle.disks must be a whole number"),
        ("[puzzle]\nmode = 'fast'", 'puzzle.mode must be one of "show", "play", "clock"'),
        ("[puzzle]\ndiscs = 3", "puzzle.discs is not a known key. The nearest is puzzle.disks"),
        ("disks = 3", "The nearest is puzzle.disks"),
        ("[leds]\nlayout = 'ring'", 'leds.layout must be one of "strips", "chain", "matrix"'),
        ("leds = 3", "leds must be a section"),
        ("[leds]\npins = [2, 3, 40]", "leds.pins must be a list of 1 to 3, each a whole number"),
        ("[leds]\npins = [2]", "needs 3 pins"),
        ("[buttons]\npins = [4, 5, 6]", "GP4 is already in leds.pins"),
        ("[buttons]\npins = [10]", "three pins, for A, B and C, or []"),
        ("[buttons]\npressed = 'up'", 'buttons.pressed must be one of "low", "high"'),
        ("[buttons]\nstop_pin = 13", "stop_pin does nothing without"),
        ("[buttons]\nstaff_pin = 16\n[servos]\nkind='arm'", "GP16 is already in servos.pins"),
        ("[buttons]\npins = []\n[servos]\nkind='arm'", "needs a button to stop it"),
        ("[leds]\nlayout = 'matrix'", "256 LEDs draw 256 mA when dark"),
        ("[leds]\nlayout = 'matrix'\nwidth = 128\nmax_ma = 9000", "the most is 1024"),
        ("[servos]\nkind = 'arm'\npins = [0, 16, 20]", "one PWM channel"),
        ("[servos]\nclear_us = 2200", "within min_us and max_us"),
        (ARM, "levels_us is missing"),
        (ARM + "levels_us=[1100,1300]\nclear_us=1200", "clear_us above them"),
        (ARM + "levels_us=[1100,1300]\nclear_us=1900", "puzzle.disks must be 1 to 2"),
        ("[servos]\nkind='arm'\n[puzzle]\nmode='clock'", "cannot be clock with an arm"),
        ("My towers\n[leds]", "line 1"),
        ("[leds]\n[LEDS]", "leds is there twice"),
    ],
)
def test_errors_name_the_key_and_its_bounds(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text, Path("hanoi.toml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[leds]\npins = " + "[" * 5000, "line 2 is over 1,000 characters"),
        ("[leds]\npins = " + "[\n" * 5000, "too deeply"),
        ("[leds]\nheight = " + "9" * 5000, "line 2 is over"),
        ("[leds]\nheight = 0x" + "f" * 900, "from 2 to 300"),
        ("a." * 45_000 + "a = 1", "line 1 is over"),
        (f"[{'a.' * 495}a]\n{'a.' * 495}a = 1", "too deeply"),
        ("[leds]\npins = [" + "'a',\n" * 9000 + "]", "must be a list of"),
        ("".join(f"key{number} = 1\n" for number in range(5000)), "4,990 more mistakes"),
    ],
    ids=lambda value: value[:20],
)
def test_an_outsized_config_gets_a_short_refusal(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    result = run("status", "--port", "virtual", "--config", tmp_path / "a.toml")
    assert result.exit_code == 2
    assert message in result.stderr
    assert len(result.stderr) < 2000


def test_an_update_disturbs_nothing_else(tmp_path):
    path = tmp_path / "hanoi.toml"
    text = "# mine\r\n[Servos]\r\nkind = 'pointer'  # why\r\nPEGS_US = [1100, 1200, 1300]\r\n\r\n[leds]\r\n"
    path.write_bytes(text.encode())
    with pytest.raises(InputError):
        update_servos(path, {"pegs_us": [1500, 1500, 1500]})
    assert path.read_bytes() == text.encode()
    update_servos(path, {"pegs_us": [1100, 1200, 1900]})
    assert path.read_bytes() == text.replace("1300", "1900").encode()
