import pytest

from support.boards import config


@pytest.mark.parametrize(
    ("sections", "power_pin"),
    [
        ({}, None),
        ({"servos": {"kind": "pointer"}}, 21),
        ({"servos": {"kind": "arm", "power_pin": 22}}, 22),
        ({"servos": {"kind": "arm"}, "buttons": {"pins": [19, 21, 22]}}, 26),
    ],
)
def test_the_supply_is_sensed_on_a_pin_that_is_free(sections, power_pin):
    assert config(**sections).servos.power_pin == power_pin
