import re
import time
from pathlib import Path

import pytest

from hanoi.board.clock import set_module
from hanoi.board.wording import summary
from hanoi.bringup.doctor import examine
from hanoi.config.closed_dates import closed_days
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
        ("fri,sat 11:00-02:00", [4, 5], 660, 1560),
        ("10:00-00:00", range(7), 600, 1440),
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
        ("'09:00-05:00'", "does not end after it starts"),
        ("'11:00-2:00'", "or 02:00 for the night"),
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


@pytest.mark.parametrize(
    "value",
    ["['25 Dec']", "'december 25th'", "['12-25', '']", "['25. DEC.']", "['25 dec – 25 dec']"],
)
def test_a_yearly_date_is_read_as_people_write_it(value):
    config = parse(f"clock = {{rtc_pins = [8, 9], closed = {value}}}", Path("hanoi.toml"))
    assert closed_days(config.clock.closed) == ([], [(299, 299)])


@pytest.mark.parametrize(
    "value", ["[1970-01-11]", "1970-01-11", "['Jan 11, 1970']", "'11 jan 1970'"]
)
def test_so_is_a_single_date(value):
    config = parse(f"clock = {{rtc_pins = [8, 9], closed = {value}}}", Path("hanoi.toml"))
    assert closed_days(config.clock.closed) == ([(10, 10)], [])


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("closed = ['05-01']", "either number could be the month"),
        ("closed = ['30 Feb']", "is not a date"),
        ("closed = ['1 Ju']", "is not a date"),
        ("closed = ['25/12']", "cannot read"),
        ("closed = ['26 Dec to 24 Dec']", "ends before it starts"),
        ("closed = ['24 Dec to 2030-12-26']", "a year, or neither"),
        ("closed = [25]", "must be a list of up to 40 dates"),
        ("closed = ['25 Dec']", "clock.closed needs a DS3231"),
        ("zone = 'new york'", 'Use a name like "America/New_York"'),
        ("zone = 'Europe/Londn'", 'like "Europe/London"'),
        ("zone = 'CEST'", 'like "Europe/Berlin", of a large city'),
        ("zone = 'UTC+2'", 'like "Europe/Berlin", of a large city'),
        ("zone = '../../etc/passwd'", "is not a time zone"),
    ],
)
def test_dates_and_zones_that_are_unclear_are_refused(setting, message):
    with pytest.raises(InputError, match=message):
        parse(f"clock.{setting}", Path("hanoi.toml"))


def test_status_gives_the_date_from_which_the_clock_counts():
    board = virtual()
    board.send("clock -86400 0 1000")
    assert "counting from 1969-12-31 UTC" in summary(board.status())[1]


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
