"""The arm's path, against a model with loose rods and cheap servos."""

import pytest

from support.arm import ArmModel, MishapError, calibration, leave_unlit, pulses_over, solve
from support.boards import virtual, without_repeats
from support.cad import FIRST_CAD, dimensions

# What version 0.1.0 taught its printed arm.
FIRST_CALIBRATION = {
    "kind": "arm",
    "pegs_us": [1111, 1500, 1889],
    "levels_us": [1050, 1238, 1404, 1564, 1728],
    "clear_us": 1910,
    "grip_open_us": 1778,
    "grip_closed_us": 1222,
}


def started(taught, **puzzle):
    board = virtual(puzzle={"move_ms": 1} | puzzle, servos=taught)
    leave_unlit(board)
    board.send("confirm")
    return board


def test_a_hundred_seeded_solutions_have_no_mishap():
    for seed in range(100):
        solve(started(calibration(seed)), ArmModel(seed=seed))


@pytest.mark.parametrize("seed", range(10))
def test_close_rods_and_low_cones_fail(seed):
    with pytest.raises(MishapError):
        solve(started(calibration(seed, FIRST_CAD)), ArmModel(seed=seed, cad=FIRST_CAD))


def test_a_calibration_of_the_first_version_still_works():
    """That arm needed gears with no backlash and rods with no play, and still does."""
    snug = dimensions(**vars(FIRST_CAD) | {"slide_clearance": 0})
    solve(started(FIRST_CALIBRATION), ArmModel(cad=snug, backlash=0))


@pytest.mark.parametrize(
    ("pegs_us", "swings_us"),
    [
        # The moves are A to C, A to B and C to B.
        ([1100, 1500, 1900], "1150 1100 1850 1900 1150 1100 1450 1500 1850 1900 1450 1500"),
        ([2000, 1500, 1000], "1950 2000 1050 1000 1950 2000 1450 1500 1050 1000 1450 1500"),
    ],
)
def test_each_stack_is_approached_from_one_side_and_within_the_taught_range(pegs_us, swings_us):
    board = started(calibration() | {"pegs_us": pegs_us})
    widths_us = [sample[0] for sample in pulses_over(board, 13) if sample[0]]
    rests_us = [us for n, us in enumerate(widths_us) if widths_us[n : n + 5] == [us] * 5]
    assert without_repeats(rests_us)[:12] == list(map(int, swings_us.split()))
    assert (min(widths_us), max(widths_us)) == (min(pegs_us), max(pegs_us))
