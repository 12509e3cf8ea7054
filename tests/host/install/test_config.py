"""What flashing does to a board's config, and what it says of that."""

import json
import time
import tomllib
from pathlib import Path

import pytest

from hanoi.board.client import Board
from hanoi.config import stored
from hanoi.image import firmware
from hanoi.install import install
from support.arm import calibration
from support.boards import config, run, virtual
from support.installing import OLD_CONFIG, QUIET, first_release, flash, kept, small_bundle


def test_settings_that_a_file_leaves_out_are_dropped_only_after_a_yes(plug_in, monkeypatch):
    pico = plug_in(first_release())
    result = flash("[leds]\nbrightness = 50")
    assert result.exit_code == 2
    assert "leds.brightness: 30 -> 50" in result.stderr
    assert 'leds.layout: "matrix" -> "strips"' in result.stderr
    assert "servos.clear_us: 1900 -> not set" in result.stderr
    assert "--yes" in result.stderr
    monkeypatch.setattr("hanoi.cli.terminal_io.is_terminal", lambda: True)
    for answer in "n\n", "\n", "":
        assert flash("[leds]\nbrightness = 50", stdin=answer).exit_code == 2
    assert pico.files == first_release()

    result = flash("[leds]\nbrightness = 50", stdin="y\n")
    assert result.exit_code == 0
    assert json.loads(pico.files["hanoi.json"])["leds"]["layout"] == "strips"
    [old] = kept("hanoi.toml")
    assert f"'{old.resolve()}'" in result.stderr
    assert run("flash", "--config", old, "--yes").exit_code == 0
    now = json.loads(pico.files["hanoi.json"])
    for name in "puzzle", "leds", "buttons", "servos":
        assert now[name].items() >= json.loads(OLD_CONFIG)[name].items()


def test_a_change_that_the_file_asks_for_needs_no_yes(plug_in):
    plug_in({"hanoi.json": config(puzzle={"disks": 7}).for_board()})
    assert "puzzle.disks: 7 -> 5" in flash("[Puzzle]\nDisks = 5").stderr
    assert "already has this config" in flash("").stderr
    assert len(kept("hanoi.toml")) == 1


def test_a_default_that_depends_on_other_keys_replaces_no_setting_unasked(plug_in):
    plug_in({"hanoi.json": config(servos={"kind": "pointer", "power_pin": 5}).for_board()})
    assert flash("[servos]\nkind = 'pointer'").exit_code == 2


def remarks_on_flashing(board, **sections):
    said = []
    install(board.link, small_bundle(), config(**sections), QUIET._replace(say=said.append))
    return "\n".join(said).partition("Restarting the board")[2]


@pytest.mark.parametrize(
    ("puzzle", "remark"),
    [
        ({"mode": "clock"}, ""),
        ({"mode": "clock", "move_ms": 60_000}, ""),
        ({"mode": "clock", "move_ms": 500}, "hanoi clock --since DATE --move-ms 500"),
        ({"mode": "clock", "disks": 6}, "keeps 64 disks and 60,000 ms"),
        ({"mode": "show"}, ""),
    ],
)
def test_a_clock_that_outlasts_the_config_is_mentioned(puzzle, remark):
    board = virtual(puzzle={"mode": "clock"})
    board.send("clock 0 1000000 60000")
    board.wait(2)
    said = remarks_on_flashing(board, puzzle=puzzle)
    assert remark in said if remark else not said


@pytest.mark.parametrize(
    ("command", "sections"),
    [
        ("pace 70", {"puzzle": {"move_ms": 1000}}),
        ("new 3", {"puzzle": {"disks": 5}}),
        ("mode play", {"puzzle": {"mode": "show"}}),
        ("clock 0 1000000 60000", {"puzzle": {"disks": 7}}),
        ("brightness 5", {"leds": {"brightness": 30}}),
    ],
)
def test_a_live_setting_that_outlasts_the_config_comes_with_its_cure(command, sections):
    board = virtual()
    board.send(command)
    board.wait(2)
    assert not remarks_on_flashing(board)
    board.send(remarks_on_flashing(board, **sections).partition("hanoi send ")[2].rstrip("`."))
    board.wait(2)
    assert not remarks_on_flashing(board, **sections)


def test_an_arm_is_not_stopped_in_the_middle_of_a_move(plug_in):
    pico = plug_in({"hanoi.json": config(servos=calibration()).for_board()})
    assert "hanoi send confirm" in run("flash").stderr
    board = Board(pico.firmware)
    board.send("confirm AAAAA")
    while board.status().servos != "moving":
        board.wait(0.1)
    assert run("flash").exit_code == 0
    assert (board.status().servos, board.status().move) == ("idle", 1)


HOURS = "[clock]\nrtc_pins = [8, 9]\nopen = '09:00-17:00'\n"


@pytest.fixture
def travel_to(monkeypatch):
    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


def test_the_board_keeps_its_time_zone_until_a_config_names_another(plug_in, travel_to):
    pico = plug_in()
    travel_to("Asia/Tokyo")
    assert "time zone Asia/Tokyo" in flash(HOURS).stderr
    travel_to("America/Lima")
    assert "already has this config" in flash(HOURS).stderr
    assert Board(pico.firmware).status().utc_offset_min == 540
    changed = flash(HOURS + "zone = 'america/lima'").stderr
    assert 'clock.zone: "Asia/Tokyo" -> "America/Lima"' in changed
    assert Board(pico.firmware).status().utc_offset_min == -300


def test_hours_that_an_older_release_sent_are_not_moved_to_another_zone(plug_in, travel_to):
    old = {"clock": {"rtc_pins": [8, 9], "open": "09:00-17:00"}}
    old["written"] = {"open_minutes": [[540, 1020]], "utc_offsets": [[0, 540]]}
    plug_in({"hanoi.json": json.dumps(old).encode()})
    travel_to("America/Lima")
    assert "another time zone" in flash(HOURS, "--yes").stderr
    travel_to("Asia/Tokyo")
    assert 'clock.zone: not set -> "Asia/Tokyo"' in flash(HOURS).stderr


def test_nothing_changes_if_the_old_config_cannot_be_kept(plug_in):
    pico = plug_in(first_release())
    Path("my data").write_text("a file, not a folder")
    assert "cannot be kept" in flash("", "--yes").stderr
    assert pico.files == first_release()


def test_leaving_usb_power_needs_a_yes_once(plug_in):
    pico = plug_in()
    result = flash("[leds]\nmax_ma = 900")
    assert (result.exit_code, pico.files) == (2, {})
    assert "own power supply?" in result.stderr
    assert flash("[leds]\nmax_ma = 900", "--yes").exit_code == 0
    assert flash("[leds]\nmax_ma = 1000").exit_code == 0


def test_a_config_in_the_folder_is_mentioned_only_if_it_differs(plug_in):
    plug_in({"hanoi.json": config(puzzle={"disks": 7}).for_board()})
    for text, mentioned in ("disks = 7", False), ("disks = 8", True), ("disks = ", True):
        Path("hanoi.toml").write_text(f"[puzzle]\n{text}")
        result = run("flash")
        assert (result.exit_code, "hanoi.toml" in result.stderr) == (0, mentioned)


@pytest.mark.parametrize("damaged", [b'{"leds": ', b"[]", b'{"leds": 3}', b"\xff", b"[" * 5000])
def test_a_damaged_config_is_kept_and_replaced(plug_in, damaged):
    pico = plug_in({"hanoi.json": damaged})
    assert "is damaged" in run("config").stderr
    assert run("flash").exit_code == 2
    assert run("flash", "--yes").exit_code == 0
    assert stored.decode(pico.files["hanoi.json"]) == stored.of(config())
    assert kept("hanoi.json")[0].read_bytes() == damaged


def test_config_prints_what_flash_takes_back(plug_in):
    pico = plug_in(first_release() | firmware.bundle())
    printed = run("config").stdout
    assert tomllib.loads(printed)["servos"]["levels_us"] == [1100, 1200, 1300]
    assert (running := pico.firmware), "the show goes on"
    assert run("config").stdout == printed
    assert pico.firmware is running, "and a board that can answer is not even stopped"
    assert "leds." not in flash(printed).stderr
    assert "already has this config" in flash(run("config").stdout).stderr
    assert [run("config", "-o", "saved.toml").exit_code for _ in range(2)] == [0, 2]
    assert Path("saved.toml").read_text() == run("config").stdout


def test_a_config_that_this_release_would_refuse_is_still_read_and_kept(plug_in):
    odd = b'{"leds": {"brightness": 0, "sparkle": true}, "laser": {"pin": 5}}'
    pico = plug_in({"hanoi.json": odd})
    printed = tomllib.loads(run("config").stdout)
    assert (printed["leds"]["brightness"], printed["laser"]) == (0, {"pin": 5})
    assert "laser.pin: 5 -> not set" in flash("").stderr
    assert run("flash").exit_code == 0
    assert pico.files["hanoi.json"] == odd
