"""The clock and the opening hours, with the model of the DS3231."""

import random
import time
from datetime import UTC, datetime

import pytest

from hanoi.simulators.ds3231 import Ds3231 as Model
from hanoi_firmware.core.counts import from_count
from hanoi_firmware.timekeeping.ds3231 import FIRST_DAY, LAST_DAY, Ds3231
from support.arm import calibration
from support.boards import config, virtual

DAY_S = 86_400
SINCE_S, NOW_S = 1_577_836_800, 1_800_000_000
WIRED = {"rtc_pins": [8, 9]}
HOURS = WIRED | {"open": "09:00-17:00", "zone": "UTC"}


def unix_s(text):
    return int(datetime.fromisoformat(text).timestamp())


def start(is_set=True, clock=WIRED, **puzzle):
    board = virtual(puzzle={"mode": "clock"} | puzzle, leds={"height": 4}, clock=clock)
    if is_set:
        board.send(f"clock {SINCE_S} {NOW_S} {puzzle.get('move_ms', 1000)}")
    board.wait(1.1)
    return board, board.link.clock_module


def counts(board, duration_s, frame_ms=97):
    """The count after each frame, with frames that are far apart for speed."""
    link, seen = board.link, []
    clock = link.device.director.mode("clock")
    for _ in range(int(duration_s * 1000 / frame_ms)):
        link._simulated_s += frame_ms / 1000
        link.device.frame(link._ticks_ms())
        seen.append(from_count(clock.table.made()))
    return seen


def error_s(board):
    status = board.status()
    return status.move * status.move_ms / 1000 - (board.link.clock_module.unix_s - SINCE_S)


def test_the_calendar_agrees_with_the_model_on_every_day():
    model = Model(lambda: 0)
    chip, chance = Ds3231(model), random.Random(0)
    for day in range(FIRST_DAY, LAST_DAY + 1):
        second = chance.randrange(DAY_S)
        assert chip.write_time(day, second) == chip.read_time() == ""
        assert (chip.day, chip.second, model.unix_s) == (day, second, day * DAY_S + second)
    assert datetime.fromtimestamp(model.unix_s, UTC).isoformat().startswith("2099-12-31")


@pytest.mark.parametrize("move_ms", [1, 700, 1000, 3_600_000])
@pytest.mark.parametrize("off_s", [0.3, 40, 7 * DAY_S + 0.9, 30 * 365 * DAY_S])
def test_it_catches_up_after_any_cut(move_ms, off_s):
    board, _ = start(move_ms=move_ms)
    board.power_cycle(off_s)
    assert -1.1 - move_ms / 1000 < error_s(board) < 0.05
    counts(board, 12, 17)
    assert -0.2 - move_ms / 1000 < error_s(board) < 0.05


@pytest.mark.parametrize("rate", [0.99, 1.01])
def test_it_follows_the_module_and_not_the_crystal(rate):
    board, module = start(move_ms=100)
    module.rate = rate
    seen = counts(board, 300)
    assert seen == sorted(seen)
    assert abs(error_s(board)) < 0.3  # the crystal alone is 3 s out


def test_it_catches_up_behind_another_mode():
    board, _ = start()
    board.send("mode show")
    board.wait(1.1)
    board.power_cycle(DAY_S)
    assert board.status().mode == "show"
    board.send("mode clock")
    assert -2 < error_s(board) < 0.05


def test_a_small_clock_catches_up_by_whole_laps():
    board, module = start(is_set=False, disks=4)
    board.send(f"clock {NOW_S} {NOW_S} 1000")
    for off_s in 0, 5, 1000, DAY_S + 7:
        counts(board, 60)
        board.power_cycle(off_s)
        counts(board, 20 + (8 - (module.unix_s + 20 - NOW_S)) % 18)  # 15 moves and 3 s of rest
        assert board.status().move in (7, 8)


def test_a_flat_battery_is_reported_and_the_lost_time_is_made_up_later():
    board, module = start()
    saved = board.status().move
    module.has_battery = False
    board.power_cycle(DAY_S)
    board.wait(3)
    assert (board.status().rtc, board.status().move - saved) in (("unset", 3), ("unset", 2))
    board.send(f"time {NOW_S + DAY_S + 4}")
    status = board.status()
    assert (status.rtc, status.move) == ("ok", NOW_S + DAY_S + 4 - SINCE_S)


def test_it_runs_on_without_the_module_and_takes_it_back():
    board, module = start()
    saved = board.status().move
    module.is_connected = False
    board.power_cycle(DAY_S)
    assert counts(board, 10.5)[-1] - saved in (10, 11)
    assert board.status().rtc == "missing"
    module.is_connected = True
    board.wait(1.2)
    assert (board.status().rtc, -2 < error_s(board) < 0.05) == ("ok", True)


@pytest.mark.parametrize(("back_s", "reported"), [(1, "ok"), (30, "ok"), (DAY_S, "behind")])
def test_a_module_that_goes_back_never_takes_the_count_back(back_s, reported):
    board, _ = start()
    before = board.status().move
    board.send(f"time {NOW_S + 1 - back_s}")
    seen = [before, *counts(board, 80)]
    assert seen == sorted(seen)
    assert board.status().rtc == reported
    assert abs(error_s(board)) < 1.2 if reported == "ok" else seen[-1] - before in (79, 80)


def test_noise_on_the_wires_moves_nothing():
    board, module = start()
    chance, read = random.Random(1), module.read_registers
    was_clean = [True]

    def noisy(into):
        read(into)
        was_clean.append(not was_clean[-1])
        if not was_clean[-1]:
            into[chance.choice([1, 2, 4, 5, 6])] ^= 1 << chance.randrange(8)
        return ""

    module.read_registers = noisy
    reported = set()
    for _ in range(200):
        counts(board, 1.2, 200)
        reported.add(board.status().rtc)
        assert -1.2 < error_s(board) < 0.2
    assert "garbled" in reported


@pytest.mark.parametrize("module_s", [946_684_900, 4_000_000_000])
def test_a_module_that_is_added_later_keeps_the_count_whatever_its_time(module_s):
    board, _ = start(clock={})
    board.link.flash_files["hanoi.json"] = config(puzzle={"mode": "clock"}, clock=WIRED).for_board()
    board.link.clock_module = Model(board.link.now_s, module_s)
    board.power_cycle()
    board.wait(1.1)
    assert board.status().move - (NOW_S - SINCE_S) in (1, 2)
    board.power_cycle(DAY_S)
    board.send(f"time {NOW_S + 50 * DAY_S}")
    assert board.status().move - (NOW_S - SINCE_S) - DAY_S in (1, 2, 3)


def test_a_clock_that_the_config_started_catches_up_too():
    board, _ = start(is_set=False)
    board.power_cycle(DAY_S)
    assert board.status().move - DAY_S in (0, 1, 2)


@pytest.mark.parametrize("hour", [0, 1, 11, 12, 13, 23])
def test_a_module_left_in_12_hour_mode_with_its_century_bit_set_is_read_rightly(hour):
    model = Model(lambda: 0, unix_s(f"2030-12-31T{hour:02}:59:59Z"))
    model.registers[2] = 0x40 | 0x20 * (hour >= 12) | int(str(hour % 12 or 12), 16)
    model.registers[5] |= 0x80
    chip = Ds3231(model)
    for _ in range(2):
        assert (chip.read_time(), chip.day * DAY_S + chip.second) == ("", model.unix_s)
        model.cut_power(1)


def test_a_stopped_module_is_reported_and_the_clock_and_the_hours_go_on_without_it():
    board, module = start(clock=HOURS)
    board.send(f"time {unix_s('2030-01-08T16:59:00Z')}")
    module.rate = 0
    seen = counts(board, 70)
    assert seen[-1] - seen[0] in (69, 70)
    module.rate = 1
    counts(board, 3)
    assert (board.status().rtc, board.status().power) == ("stopped", "closed")
    board.send(f"time {unix_s('2030-01-08T17:01:00Z')}")
    counts(board, 5)
    assert board.status().rtc == "ok"


def arm_exhibit(now):
    board = virtual(leds={"height": 6}, servos=calibration(), sound={"pin": 15}, clock=HOURS)
    board.send(f"time {unix_s(now)}")
    board.send("confirm")
    board.wait(0.1)
    return board


def is_dark_silent_and_still(board, duration_s):
    link = board.link
    for _ in range(duration_s * 10):
        if any(map(any, link.strips.wires)) or any(link.pulses.widths_us) or link.buzzer.pitch_hz:
            return False
        board.wait(0.1)
    return True


@pytest.mark.parametrize("cut", ["2030-01-08T16:00Z", "2030-01-08T23:00Z"])
def test_a_board_that_starts_at_night_starts_dark_and_opens_on_time(cut):
    board = arm_exhibit(cut)
    board.link.clock_module.cut_power(unix_s("2030-01-09T08:59:55Z") - unix_s(cut))
    board.link.power_cycle()
    assert is_dark_silent_and_still(board, 4)
    board.wait(4)
    assert (board.status().power, board.status().servos) == ("on", "moving")


@pytest.mark.parametrize("fault", ["unset", "missing", "stopped"])
def test_a_closed_arm_stays_still_if_a_cut_loses_the_time(fault):
    board = arm_exhibit("2030-01-08T16:59:59Z")
    module = board.link.clock_module
    module.rate, module.has_battery = int(fault != "stopped"), fault != "unset"
    board.send("pace 600000")
    counts(board, 70, 500)
    module.is_connected = fault != "missing"
    board.power_cycle(3600)
    assert is_dark_silent_and_still(board, 5)
    assert board.status().rtc == fault


def test_after_closing_time_the_arm_does_not_finish_an_abandoned_game():
    board = arm_exhibit("2030-01-08T16:59:50Z")
    for command in "play", "press A", "press B":
        board.send(command)
    board.wait(35)
    assert (board.status().position, board.status().power) == ("BAAAA", "closed")


@pytest.mark.parametrize(
    ("hours", "is_open", "is_closed"),
    [
        ("10:00-02:00", "2030-12-25T01:59", "2030-12-25T10:00"),  # the night belongs to the 24th
        ("10:00-02:00", "2030-12-26T10:00", "2030-12-26T01:00"),
        (None, "2031-12-24T23:59", "2031-12-25T00:00"),
        (None, "2032-03-02T00:00", "2032-02-29T12:00"),
        (None, "2033-02-26T12:00", "2033-03-01T23:59"),
        (None, "2032-04-11T12:00", "2031-04-11T12:00"),
    ],
)
def test_it_stays_closed_on_the_closed_dates(hours, is_open, is_closed):
    dates = ["25 Dec", "27 Feb to 1 March", "2031-04-11"]
    clock = WIRED | {"open": hours, "closed": dates, "zone": "Asia/Tokyo"}
    for local_time, power in (is_open, "on"), (is_closed, "closed"):
        board, module = start(clock=clock)
        board.power_cycle(unix_s(f"{local_time}+09:00") - module.unix_s)
        assert board.status().power == power


@pytest.fixture
def in_2030(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: unix_s("2030-01-01T00:00Z"))


@pytest.mark.usefixtures("in_2030")
@pytest.mark.parametrize(
    ("edge", "opens"),
    [
        ("2030-01-08T09:00+01:00", True),  # a Tuesday
        ("2030-01-11T17:00+01:00", False),
        ("2030-07-02T09:00+02:00", True),
        ("2044-07-05T17:00+02:00", False),
        ("2030-03-31T20:00+02:00", True),  # the Sunday on which summer time starts
        ("2030-01-07T02:00+01:00", False),  # from Sunday night, into the next week
    ],
)
def test_it_keeps_opening_hours_in_local_time(edge, opens):
    hours = "tue-fri 09:00-17:00, sun 20:00-02:00"
    board, module = start(clock=WIRED | {"open": hours, "zone": "Europe/Berlin"})
    board.power_cycle(unix_s(edge) - 70 - module.unix_s)
    counts(board, 68, 500)
    assert (board.status().power, any(board.link.strips.wires[0])) == (
        ("closed", False) if opens else ("on", True)
    )
    counts(board, 5, 500)
    assert board.status().power == ("on" if opens else "closed")
    board.send("mode clock")
    assert -2 < error_s(board) < 0.05


def test_a_board_that_does_not_know_the_time_stays_open():
    board, module = start(clock=WIRED | {"open": "mon 00:00-00:01"})
    module.has_battery = False
    board.power_cycle()
    counts(board, 70, 500)
    assert board.status().power == "on"
