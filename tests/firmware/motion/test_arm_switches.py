"""The stop button, the staff key and the servos' supply."""

import random
from itertools import pairwise

import pytest

from hanoi.board.wording import ARM_NEEDS, servo_summary
from hanoi.errors import RefusedError
from support.arm import (
    KEY_TURNED,
    STAFFED,
    STOP_DOWN,
    SUPPLY_OFF,
    ArmModel,
    calibration,
    drive,
    leave_unlit,
    pulses_over,
)
from support.boards import towers_of, virtual
from support.servo import US_PER_DEGREE

A, B, C = 1, 2, 4


class Exhibit:
    def __init__(self, buttons=STAFFED, confirmed=True, seed=0, **puzzle):
        self.board = virtual(
            puzzle={"move_ms": 1} | puzzle,
            leds={"height": 6},
            buttons=buttons,
            servos=calibration(seed),
        )
        self.model = ArmModel(seed=seed)
        if confirmed:
            self.board.send("confirm")

    def hold(self, contacts, seconds, until=lambda: False):
        self.board.link.buttons.closed = contacts
        drive(self.board, self.model, seconds, until)

    def try_every_gesture(self, others=0):
        for pegs, seconds in (A, 0.1), (B, 1), (A | C, 2.2):
            self.hold(others | pegs, seconds)
            self.hold(others, 0.1)

    def pick_up_a_disk(self):
        self.hold(0, 5, until=lambda: self.model.held)
        self.hold(0, 0.4)

    def state(self):
        status = self.board.status()
        if status.why:
            assert str(ARM_NEEDS[status.why]) in servo_summary(status)
        return status.servos, status.why

    def is_still(self, seconds):
        return len(set(map(tuple, pulses_over(self.board, seconds)))) == 1

    def is_amber(self):
        tops = []
        for _ in range(5):
            self.board.wait(0.2)
            tops.append([tower[-1] for tower in towers_of(self.board.link.strips.wires)])
        return any(all(red > green > blue for red, green, blue in top) for top in tops)

    def goes_on(self):
        moves = self.model.moves
        self.hold(0, 15, until=lambda: self.model.moves == moves + 2)
        return self.model.moves == moves + 2


@pytest.mark.parametrize("mode", ["show", "play"])
def test_an_hour_of_random_presses_never_halts_the_arm_or_puts_it_out_of_step(mode):
    exhibit, chance = Exhibit(mode=mode, idle_s=10, seed=3), random.Random(mode)
    board, model, director = exhibit.board, exhibit.model, exhibit.board.link.device.director
    leave_unlit(board)
    mover, played, last_move = director.mover, set(), [0, 0]

    def check():
        assert not mover.needs_person()
        if not mover.busy():
            position = "".join("ABC"[peg] for peg in director.current.table.pegs[:5])
            assert model.position() == position
        if model.moves != last_move[0]:
            last_move[:] = model.moves, board.link.now_s()
        if (
            director.current.name == "play"
            and director.current.card.moves > director.current.card.helped
        ):
            played.add(model.moves)

    while board.link.now_s() < 3600:
        pegs = chance.choice([A, B, C] * 4 + [A | B, A | C, B | C, A | B | C])
        exhibit.hold(pegs, chance.choice([0.02, 0.08, 0.1, 0.2, 0.3, 0.9, 2.5]), check)
        quiet_s = chance.uniform(10, 60) if chance.random() < 0.02 else chance.expovariate(2)
        exhibit.hold(0, quiet_s, check)
    assert len(played) > 100
    assert last_move[1] > 3500


@pytest.mark.parametrize("stop_s", [0.1 + 0.37 * n for n in range(12)])
def test_the_stop_button_stops_at_once_and_only_staff_restart(stop_s):
    exhibit = Exhibit()
    exhibit.hold(0, stop_s)
    exhibit.hold(STOP_DOWN, 0.02)
    assert exhibit.is_still(0.5)
    exhibit.hold(0, 2)
    exhibit.try_every_gesture()
    assert exhibit.state() == ("stopped", "stop-button")
    exhibit.hold(KEY_TURNED, 0.5)
    assert exhibit.is_still(0.2)
    assert exhibit.goes_on()


@pytest.mark.parametrize("moving", [True, False])
def test_nothing_overrides_a_stop_button_that_is_down(moving):
    exhibit = Exhibit(move_ms=1 if moving else 60_000)
    exhibit.hold(0, 1)
    for contacts in STOP_DOWN, STOP_DOWN | KEY_TURNED, STOP_DOWN:
        exhibit.hold(contacts, 0.1)
    for command in "run", "step", "play", "jog lift 1500":
        with pytest.raises(RefusedError, match="stop button is down"):
            exhibit.board.send(command)
    exhibit.board.send("confirm")
    assert exhibit.is_still(2)
    exhibit.hold(0, 2)
    assert exhibit.state() == ("stopped", "stop-button")


def test_a_stop_button_that_is_down_at_power_on_keeps_the_arm_still():
    exhibit = Exhibit(move_ms=2000)
    exhibit.hold(STOP_DOWN, 0.1)
    exhibit.board.link.power_cycle()
    assert not any(map(any, pulses_over(exhibit.board, 4)))
    assert exhibit.state() == ("stopped", "stop-button")


def test_the_stop_button_ends_a_jog():
    exhibit = Exhibit()
    exhibit.board.send("stop")
    exhibit.board.send("jog swing 1200")
    exhibit.board.wait(0.5)
    exhibit.board.send("jog swing 1800 100")
    exhibit.hold(STOP_DOWN, 0.02)
    exhibit.board.link.buttons.closed = 0
    assert exhibit.is_still(2)


@pytest.mark.parametrize("buttons", [STAFFED, {"staff_pin": 14}])
def test_only_staff_can_confirm(buttons):
    exhibit = Exhibit(buttons)
    exhibit.pick_up_a_disk()
    exhibit.board.link.power_cycle()
    exhibit.try_every_gesture()
    assert exhibit.state() == ("unsure", "interrupted")
    assert exhibit.board.send("status")["position"] == "CAAAA"
    exhibit.hold(KEY_TURNED, 0.1)
    assert exhibit.is_amber()
    exhibit.model = ArmModel()
    exhibit.try_every_gesture(KEY_TURNED)  # B for a full tower, then A and C
    assert exhibit.is_still(3), "their hands may still be near"
    assert not exhibit.is_amber()
    assert exhibit.board.send("status")["position"] == "AAAAA"
    assert exhibit.goes_on()


def test_the_key_parks_the_arm_for_the_night():
    exhibit = Exhibit()
    exhibit.pick_up_a_disk()
    exhibit.hold(KEY_TURNED, 4, until=lambda: exhibit.state()[0] != "moving")
    assert (exhibit.state(), exhibit.model.position()) == (("stopped", "staff-key"), "CAAAA")
    with pytest.raises(RefusedError, match="staff key"):
        exhibit.board.send("run")
    exhibit.board.link.power_cycle()
    assert not any(map(any, pulses_over(exhibit.board, 3)))
    assert exhibit.goes_on()


def test_staff_can_restack_disks_that_the_arm_has_not_missed():
    exhibit = Exhibit()
    exhibit.hold(0, 9)
    exhibit.hold(KEY_TURNED, 5)
    exhibit.model.restack("AAAAA")
    exhibit.try_every_gesture(KEY_TURNED)
    assert exhibit.board.send("status")["position"] == "AAAAA"
    assert exhibit.goes_on()


@pytest.mark.parametrize(
    ("buttons", "stop", "why"),
    [({"stop_pin": 13}, STOP_DOWN, "stop-button"), ({"staff_pin": 14}, B, "button")],
)
def test_with_only_one_of_the_two_a_later_tap_restarts(buttons, stop, why):
    exhibit = Exhibit(buttons)
    exhibit.pick_up_a_disk()
    for contacts in stop | A, A, 0, C, 0:
        exhibit.hold(contacts, 0.1)
    assert exhibit.state() == ("stopped", why)
    for contacts, seconds in (0, 1.6), (A, 0.1), (0, 3):
        exhibit.hold(contacts, seconds)
    assert exhibit.model.position() == "CAAAA"


def first_pulses_us(samples):
    return [next(filter(None, column), 0) for column in zip(*samples, strict=True)]


def test_the_arm_waits_for_its_supply_and_starts_where_it_was_left():
    exhibit = Exhibit(move_ms=9000)
    exhibit.hold(0, 14)
    left_us = list(exhibit.board.link.pulses.widths_us)
    exhibit.hold(SUPPLY_OFF, 0.02)
    assert not any(map(any, pulses_over(exhibit.board, 20)))
    assert exhibit.state() == ("stopped", "no-supply")
    with pytest.raises(RefusedError, match="no power"):
        exhibit.board.send("jog lift 1500")
    for contacts in [0, SUPPLY_OFF] * 2 + [0]:  # a loose plug
        exhibit.board.link.buttons.closed = contacts
        assert not any(map(any, pulses_over(exhibit.board, 1.9)))
    assert first_pulses_us(pulses_over(exhibit.board, 10)) == left_us


def test_no_servo_leaps_after_its_supply_is_cut_in_a_move():
    leaps_degrees = []
    for cut_ms in range(4500, 8000, 40):
        exhibit = Exhibit(seed=cut_ms)
        board, model = exhibit.board, exhibit.model
        leave_unlit(board)
        exhibit.hold(0, cut_ms / 1000)
        if not board.link.device.director.mover.busy():
            continue  # the one frame between two moves
        exhibit.hold(SUPPLY_OFF, 1)
        board.link.buttons.closed = 0
        assert not any(map(any, pulses_over(board, 2.5)))
        assert exhibit.state() == ("unsure", "supply-cut")
        board.send("confirm")
        firsts_us = first_pulses_us(pulses_over(board, 2))
        for servo, width_us in zip((model.swing, model.lift, model.grip), firsts_us, strict=True):
            leaps_degrees.append(abs((width_us - 1500) / US_PER_DEGREE - servo.degrees))
    assert max(leaps_degrees) < 7


def test_the_pointer_does_not_leap_when_its_supply_returns():
    board = virtual(puzzle={"move_ms": 2000}, servos={"kind": "pointer"})
    left_us = pulses_over(board, 3.6)[-1][0]
    board.link.buttons.closed = SUPPLY_OFF
    assert not any(map(any, pulses_over(board, 3)[1:]))
    assert board.send("status").items() >= {"servos": "stopped", "why": "no-supply"}.items()
    board.link.buttons.closed = 0
    widths_us = [left_us] + [sample[0] for sample in pulses_over(board, 8) if sample[0]]
    assert widths_us[1] == left_us
    assert 0 < max(abs(one - other) for one, other in pairwise(widths_us)) < 120


@pytest.mark.parametrize("buttons", [STAFFED, {"stop_pin": 13}, {"staff_pin": 14}, {}])
def test_random_switching_never_moves_a_stopped_arm_or_misleads_it(buttons):
    exhibit, chance = Exhibit(buttons, idle_s=3), random.Random(str(buttons))
    board, model, director = exhibit.board, exhibit.model, exhibit.board.link.device.director
    leave_unlit(board)
    switches = [SUPPLY_OFF, STOP_DOWN * ("stop_pin" in buttons)]
    switches += [KEY_TURNED * ("staff_pin" in buttons)] * 3
    for _ in range(500):
        contacts = sum({bit for bit in switches if chance.random() < 0.08})
        exhibit.hold(contacts | chance.choice([0, 0, 0, A, C]), 0.02)
        widths_us, was_busy = list(board.link.pulses.widths_us), director.mover.busy()
        exhibit.hold(board.link.buttons.closed, chance.choice([0.1, 0.3, 0.6]))
        if contacts & SUPPLY_OFF or (contacts & KEY_TURNED and not was_busy):
            assert not director.mover.busy()
        if contacts & STOP_DOWN:
            assert board.link.pulses.widths_us in (widths_us, [0, 0, 0])
        exhibit.hold(0, chance.choice([0, 0.1, 2]))
        status = board.status()
        if status.servos == "unsure":
            model.restack(status.position)
            board.send("confirm")
        elif not director.mover.busy():
            assert model.position() == status.position
    assert model.moves > 10
