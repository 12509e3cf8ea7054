from contextlib import suppress
from itertools import pairwise

import pytest

from hanoi.board.bench import bench
from hanoi.board.wording import ARM_NEEDS, servo_summary
from hanoi.errors import RefusedError
from support.arm import ArmModel, MishapError, calibration, drive, pulses_over, solve
from support.boards import position_shown, towers_of, virtual
from support.servo import RATED_DEGREES_PER_S, US_PER_DEGREE


def arm(confirmed=True, move_ms=1, **changes):
    board = virtual(puzzle={"move_ms": move_ms}, leds={"height": 6}, servos=calibration() | changes)
    if confirmed:
        board.send("confirm")
    return board


def test_five_disks_arrive_and_come_back():
    board, model = arm(), ArmModel()
    solve(board, model)
    drive(board, model, 31 * 4 + 5, until=lambda: model.moves == 62)
    assert model.position() == "AAAAA"


def shifted(key, index, by_us):
    value = calibration()[key]
    if index is None:
        return {key: value + by_us}
    return {key: [us + by_us * (n == index) for n, us in enumerate(value)]}


@pytest.mark.parametrize(
    "wrong",
    [shifted("pegs_us", peg, 25) for peg in range(3)]
    + [shifted("levels_us", level, by_us) for level in (0, 2, 4) for by_us in (-45, 60)]
    + [shifted("clear_us", None, -150), shifted("grip_open_us", None, -350)]
    + [shifted("grip_closed_us", None, 120)],
)
def test_the_model_fails_on_a_wrong_calibration(wrong):
    with pytest.raises(MishapError):
        solve(arm(**wrong), ArmModel())


def test_motion_is_within_the_rated_speed_and_servos_move_one_at_a_time():
    samples = pulses_over(arm(), 20)
    for before, after in pairwise(samples):
        steps = [abs(a - b) for a, b in zip(before, after, strict=True) if a and b]
        assert max(steps, default=0) / US_PER_DEGREE / 0.02 <= RATED_DEGREES_PER_S
        assert sum(step > 0 for step in steps) <= 1


@pytest.mark.parametrize(
    "board", [virtual(), virtual(servos={"kind": "arm"}), arm(confirmed=False)]
)
def test_no_pulses_unless_configured_calibrated_and_confirmed(board):
    board.send("press A")
    with suppress(RefusedError):
        board.send("run")
    assert not any(map(any, pulses_over(board, 3)))


def test_servos_are_released_when_idle_and_start_where_they_were_left():
    board = arm(move_ms=12_000)
    samples = pulses_over(board, 20)
    assert samples[-1] == [0, 0, 0]
    left_us = [next(us for us in reversed(column) if us) for column in zip(*samples, strict=True)]
    board.link.power_cycle()
    assert board.send("status")["servos"] == "idle"
    samples = pulses_over(board, 14)
    assert [next(filter(None, column)) for column in zip(*samples, strict=True)] == left_us


@pytest.mark.parametrize("by_button", [True, False])
def test_a_stop_is_at_once_and_the_move_can_go_on(by_button):
    board, model = arm(), ArmModel()
    drive(board, model, 4, until=lambda: model.held)
    drive(board, model, 0.4)
    assert model.held
    if by_button:
        board.link.buttons.closed = 2
        drive(board, model, 0.04)
    else:
        board.send("stop")
    assert len(set(map(tuple, pulses_over(board, 1)))) == 1
    board.link.buttons.closed = 0
    drive(board, model, 1)
    assert board.send("status")["servos"] == "stopped"
    board.send("run")
    drive(board, model, 12)
    assert model.moves >= 3


def test_a_long_stop_releases_and_needs_confirming():
    board = arm()
    board.wait(1.7)
    board.send("stop")
    assert pulses_over(board, 11)[-1] == [0, 0, 0]
    with pytest.raises(RefusedError, match="unsure"):
        board.send("run")
    assert not any(map(any, pulses_over(board, 2)))
    for closed, seconds in (0b010, 1), (0, 0.1), (0b101, 1.7):  # hold B, then A and C
        board.link.buttons.closed = closed
        board.wait(seconds)
    assert board.send("status").items() >= {"servos": "unsure", "position": "AAAAA"}.items()
    model = ArmModel()
    drive(board, model, 9)
    assert model.moves >= 2


@pytest.mark.parametrize("cut_ms", range(8900, 18_000, 130))
def test_a_power_cut_at_any_moment_ends_safely(cut_ms):
    board, model = arm(move_ms=9000), ArmModel()
    drive(board, model, cut_ms / 1000)
    board.link.power_cycle()
    status = board.send("status")
    if status["servos"] == "unsure":
        assert status["why"] == "interrupted"
        assert not any(map(any, pulses_over(board, 8)))
        model.restack(status["position"])
        board.send("confirm")
    else:
        assert status["position"] == model.position()
    move = int(board.send("status")["move"])
    drive(board, model, 10, until=board.link.device.director.mover.busy)
    drive(board, model, 5)
    assert (
        board.send("status").items()
        >= {"position": model.position(), "move": str(move + 1)}.items()
    )


def test_a_damaged_record_leaves_the_arm_unsure():
    board = arm(move_ms=60_000)
    board.wait(56)
    assert len(board.link.files.names()) == 2
    board.link.flash_files["hanoi_state/a.bin"] = b"damaged"
    for _ in range(2):
        board.link.power_cycle()
        assert board.send("status")["servos"] == "unsure"


@pytest.mark.parametrize("stop_ms", range(200, 4400, 300))
def test_while_unsure_the_leds_show_what_will_be_confirmed(stop_ms):
    board = arm()
    board.wait(stop_ms / 1000)
    board.send("release")
    board.wait(0.1)
    towers = [tower[:-1] + [(0, 0, 0)] for tower in towers_of(board.link.strips.wires)]
    assert position_shown(towers, 5) == board.send("status")["position"]


def test_hammering_the_buttons_keeps_the_arm_stopped():
    board = arm()
    board.wait(1.7)
    for closed in [0b011, 0, 0b101, 0b101, 0b101, 0, 0b001, 0] * 2:
        board.link.buttons.closed = closed
        board.wait(0.3)
        assert board.send("status")["servos"] == "stopped"


@pytest.mark.parametrize("command", ["stop", "release"])
def test_a_stop_holds_in_a_game_that_would_finish_itself(command):
    board = arm(move_ms=60_000)
    board.send("play")
    board.send(command)
    assert not any(map(any, pulses_over(board, 40)))


def test_the_lift_never_starts_low_after_a_cut():
    board = arm()
    while not 0 < board.link.pulses.widths_us[1] < 1700:
        board.wait(0.02)
    board.link.device.saver.save()
    board.link.power_cycle()
    board.send("confirm")
    lifts_us = [sample[1] for sample in pulses_over(board, 2)]
    assert next(filter(None, lifts_us)) == calibration()["clear_us"]


def test_the_wiring_test_cannot_confirm():
    board = arm(confirmed=False)
    board.send("test A red")
    board.link.buttons.closed = 0b101
    assert not any(map(any, pulses_over(board, 4)))


def test_the_arm_waits_for_its_record(monkeypatch):
    board = arm(move_ms=500)
    board.wait(0.1)

    def full(name, data):
        raise OSError(28)

    monkeypatch.setattr(board.link.files, "write", full)
    assert not any(map(any, pulses_over(board, 3)))
    assert board.send("status")["servos"] == "unsure"


def test_seek_verify_and_bench_leave_the_arm_alone():
    board = arm(move_ms=60_000)
    for command in "seek 5", "new 3", "deal", "play 4", "mode clock", "clock 0 9 1":
        with pytest.raises(RefusedError, match="cannot jump"):
            board.send(command)
    bench(board)
    assert board.link.device.director.mover.axes[1].width_us == 0
    assert board.send("status").items() >= {"position": "AAAAA", "servos": "idle"}.items()


def test_the_arm_plays_a_persons_moves_and_takes_them_back():
    board, model = arm(move_ms=60_000), ArmModel()
    for command in "play", "press A", "press B":
        board.send(command)
    drive(board, model, 4)
    assert model.position() == "BAAAA"
    board.send("undo")
    drive(board, model, 4)
    assert (model.position(), model.moves) == ("AAAAA", 2)


def test_the_pointer_follows_each_move():
    board = virtual(puzzle={"disks": 2, "move_ms": 2000}, servos={"kind": "pointer"})
    board.wait(2)
    seen = []
    for _ in range(3):
        samples = pulses_over(board, 2)
        seen.append((samples[24][0], samples[55][0]))
        assert all(sample[1:] == [0, 0] for sample in samples)
    expected = [(1100, 1500), (1100, 1900), (1500, 1900)]
    assert seen == [pytest.approx(pair, abs=15) for pair in expected]
    board.send("back")
    board.send("release")
    assert not any(map(any, pulses_over(board, 2)))


def test_release_holds_a_pointer_in_a_game():
    board = virtual(servos={"kind": "pointer"})
    for command in "play", "release", "press A", "press B":
        board.send(command)
    assert not any(map(any, pulses_over(board, 2)))
    for command in "run", "press A", "press C":
        board.send(command)
    assert any(map(any, pulses_over(board, 1)))


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([], "never-confirmed"),
        (["confirm", 1, "press A"], "button"),
        (["confirm", "stop"], "stop-command"),
        (["confirm", 1, "stop", 11], "long-stop"),
        (["confirm", "release"], "released"),
        (["confirm", "jog lift 1500", 2], "jogged"),
    ],
)
def test_status_says_why_the_arm_needs_a_person(steps, why):
    board = arm(confirmed=False)
    for step in steps:
        board.send(step) if isinstance(step, str) else board.wait(step)
    status = board.status()
    assert status.why == why
    assert str(ARM_NEEDS[why]) in servo_summary(status)
    if status.servos == "unsure":
        board.wait(0.1)
        board.link.power_cycle()
        assert board.send("status")["why"] == why
