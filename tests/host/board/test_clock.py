import re
import time
from pathlib import Path

import pytest

from hanoi.board.clock import set_module
from hanoi.bringup.doctor import examine
from hanoi.config.file import parse
from hanoi.config.hours import open_minutes
from hanoi.errors import InputError
from support.boards import run, virtual


@pytest.mark.parametrize(
    ("text", "days", "start", "end"),
    [
        ("09:00-17:00", range(7), 540, 1020),
        (" Tuesday to Friday:  9.00 – 17.30 ", range(1, 5), 540, 1050),
        ("SAT, sun 00:00-24:00", [5, 6], 0, 1440),
        ("sat-mon,wed 20:00-02:00", [0, 2, 5, 6], 1200, 1560),
    ],
)
def test_hours_are_read_as_people_write_them(text, days, start, end):
    assert open_minutes(text) == [(day * 1440 + start, day * 1440 + end) for day in days]


def test_a_period_with_no_days_has_those_before_it():
    spans = open_minutes("mon 09:00-12:00, 13:00-17:00;\n tue 00:00-01:00;")
    assert spans == [(540, 720), (780, 1020), (1440, 1500)]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("'9:00-5:00'", "does not end after it starts"),
        ("'9am-5pm'", "Write 24-hour times"),
        ("'09:00-24:30'", "cannot read"),
        ("'t 09:00-17:00'", "'t' is not a day"),
        ("'mon- 09:00-17:00'", "cannot read|is not a day"),
        ("''", "cannot read"),
        ("[]", "characters in quotes"),
        ("09:00:00", "characters in quotes"),
        ("'09:00-17:00'", "Set clock.rtc_pins"),
    ],
)
def test_hours_that_are_unclear_are_refused(value, message):
    with pytest.raises(InputError, match=message):
        parse(f"clock.open = {value}", Path("hanoi.toml"))


def test_doctor_names_the_fault_and_hanoi_clock_mends_it():
    board = virtual(clock={"rtc_pins": [8, 9]})
    module = board.link.clock_module

    def problems():
        board.wait(1.2)
        return " ".join(finding.text for finding in examine(board) if not finding.healthy)

    module.is_connected = module.has_battery = False
    board.power_cycle()
    assert "does not answer" in problems()
    with pytest.raises(InputError, match="does not answer"):
        set_module(board)
    module.is_connected = True
    assert "battery is flat" in problems()
    set_module(board)
    assert abs(module.unix_s - 1.2 - time.time()) < 5
    assert (problems(), board.status().mode) == ("", "show")


def test_hanoi_clock_needs_a_date_or_a_module(tmp_path):
    refused = run("clock", "-p", "virtual")
    assert (refused.exit_code, "--since 2020-01-01" in refused.stderr) == (2, True)
    (tmp_path / "a.toml").write_text("clock.rtc_pins = [8, 9]")
    shown = run("clock", "-p", "virtual", "--config", tmp_path / "a.toml").stdout
    assert re.search(r"Clock module \w+ 20[\d-]+ [\d:]+ UTC\n", shown)
