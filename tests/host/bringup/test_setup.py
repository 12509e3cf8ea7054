"""`hanoi setup` finds a wiring that only the person who answers can see, and `hanoi init`."""

import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from hanoi.bringup.led_setup.observer import Observer
from hanoi.bringup.led_setup.probe import LedProbe
from hanoi.bringup.led_setup.wiring import find_wiring
from hanoi.config.builds import BUILDS
from hanoi.config.file import load, parse
from hanoi.image import firmware
from hanoi_firmware.defaults import DEFAULTS
from support.boards import config, run
from support.observer import Person, random_wiring

PANEL = DEFAULTS["leds"] | {"layout": "matrix", "pins": [2], "width": 16, "order": "BRG"}
STRIPS = DEFAULTS["leds"] | {"pins": [4, 2, 3], "height": 12, "reversed": ["C"]}


def interview(hidden, answer=lambda person, *question: person(*question)):
    sent = {}

    def light(pin, lit, level):
        sent[pin] = frame = bytearray(4096)
        for index in lit:
            frame[index] = level

    repl = SimpleNamespace(
        run=lambda code: code.startswith("light") and eval(code, {"light": light})
    )
    person = Person(hidden, lambda: sent)
    observer = Observer(LedProbe(repl).show, lambda *asked: answer(person, *asked), print)
    return DEFAULTS["leds"] | find_wiring(observer, [2, 3, 4], lambda pins: None), person


@pytest.mark.parametrize("kind", ["panel", "tiles", "strips", "chain"])
def test_a_hidden_wiring_is_always_found_with_little_current(kind):
    for seed in range(150 if kind == "panel" else 50):
        hidden = random_wiring(Random(seed), kind)
        found, person = interview(hidden)
        assert found == hidden, seed
        assert 0 < person.most_ma <= 40
        if kind == "panel":
            assert len(person.questions) <= 7  # the eighth is about its power supply


def test_a_wrong_answer_is_caught_by_the_test_picture():
    slips = iter(["", "16", "1x1", "8x32"])

    def answer(person, question, choices):
        right = person(question, choices)
        return next(slips, right) if "across" in question else right

    hidden = PANEL | {"width": 32, "height": 8}
    found, person = interview(hidden, answer)
    assert found == hidden
    assert person.questions.count("What have you built?") == 2


@pytest.fixture
def set_up(monkeypatch):
    monkeypatch.setattr("hanoi.cli.terminal_io.is_terminal", lambda: True)

    def set_up(pico, hidden, stdin=""):
        person = Person(hidden, lambda: pico.wires)
        monkeypatch.setattr("hanoi.cli.terminal_io.Terminal.ask", lambda _, *asked: person(*asked))
        result = run("setup", stdin=stdin)
        assert not any(map(any, pico.wires.values())), "the test LEDs are dark again"
        return result, len(person.questions) + result.stderr.count("[y/N]")

    return set_up


def test_a_bare_board_ends_up_showing_the_towers_after_eight_questions(plug_in, set_up):
    pico = plug_in()
    result, questions = set_up(pico, PANEL, stdin="y\n")
    assert (result.exit_code, questions) == (0, 8), result.output
    held = json.loads(pico.files["hanoi.json"])["leds"]
    assert (
        held == load(Path("hanoi.toml")).model_dump()["leds"] == PANEL | {"max_ma": held["max_ma"]}
    )
    assert pico.firmware.device.display.level >= 16


def test_without_a_supply_a_large_panel_is_saved_but_not_flashed(plug_in, set_up):
    pico = plug_in()
    result, _ = set_up(pico, PANEL, stdin="n\n")
    assert (result.exit_code, pico.files) == (2, {})
    assert "hanoi flash --config hanoi.toml" in result.stderr
    assert load(Path("hanoi.toml")).leds.order == "BRG"


def test_the_boards_other_settings_are_kept_and_an_old_supply_is_not_assumed(plug_in, set_up):
    servos = {"kind": "pointer", "pegs_us": [1100, 1500, 1900]}
    old = config(leds={"max_ma": 900}, servos=servos, puzzle={"mode": "clock", "disks": 5})
    pico = plug_in(firmware.bundle() | {"hanoi.json": old.for_board()})
    result, _ = set_up(pico, STRIPS, stdin="n\n")
    assert result.exit_code == 0, result.output
    held = json.loads(pico.files["hanoi.json"])
    assert (held["leds"], held["servos"]["pegs_us"]) == (STRIPS, servos["pegs_us"])
    assert held["puzzle"]["disks"] == 5


def test_a_file_keeps_its_other_lines_and_leds_on_other_pins_are_found(plug_in, set_up):
    pico = plug_in()
    mine = "# Room 4\r\n[Puzzle]\r\ndisks = 4  # easy\r\n[leds]\r\n"
    Path("hanoi.toml").write_bytes(f'{mine}layout = "matrix"\r\nwidth = 32\r\n'.encode())
    assert set_up(pico, STRIPS | {"pins": [7, 6, 5]})[0].exit_code == 0
    assert Path("hanoi.toml").read_bytes().startswith(mine.encode())
    assert load(Path("hanoi.toml")).model_dump()["leds"] == STRIPS | {"pins": [7, 6, 5]}


def test_a_pin_that_is_in_use_is_never_driven_and_stopping_changes_nothing(plug_in):
    files = firmware.bundle() | {"hanoi.json": config().for_board()}
    pico = plug_in(files, machine="Raspberry Pi Pico W with RP2040")
    result = run("setup", stdin="3\n5\n10\n25\n7\n")  # a panel; nothing is lit; then three pins
    assert (result.exit_code, set(pico.wires)) == (2, {2, 7})
    assert "GP10 is already in" in result.stderr
    assert "radio" in result.stderr
    assert (pico.files, Path("hanoi.toml").exists(), bool(pico.firmware)) == (files, False, True)


@pytest.mark.parametrize("build", BUILDS)
def test_init_starts_from_any_build(tmp_path, build):
    assert run("init", tmp_path / "my.toml", "--build", build).exit_code == 0
    written = load(tmp_path / "my.toml")
    assert written == parse(BUILDS[build], Path(build))
    assert not written.unused_key_notes()
    assert written.for_board()
