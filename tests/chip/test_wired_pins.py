"""The list of connections, held against the pins that the firmware really takes."""

from rp2040py.gpio_pin import FUNCTION_PIO0, FUNCTION_PWM, FUNCTION_SIO

from hanoi.config.electrics import Electrics
from hanoi.wiring.circuit import End, Kind
from hanoi.wiring.design import design
from support.boards import config
from support.chip import chip

# Everything that can be wired, and no pin in its usual place.
SECTIONS = {
    "leds": {"pins": [28, 0, 17]},
    "buttons": {"pins": [1, 26, 5], "stop_pin": 19, "staff_pin": 2},
    "servos": {"kind": "arm", "pins": [7, 9, 11], "power_pin": 3},
    "sound": {"pin": 12},
    "clock": {"rtc_pins": [22, 4]},
}
FUNCTIONS = {Kind.SHIFTER: FUNCTION_PIO0, Kind.SERVO: FUNCTION_PWM, Kind.BUZZER: FUNCTION_PWM}
UNUSED = 31


def test_the_firmware_takes_just_the_pins_that_are_drawn():
    circuit, drawn = design(Electrics(config(**SECTIONS))), {}
    for end in circuit.ends_of("Pico"):
        if end.pin.startswith("GP"):
            part = circuit.parts[circuit.neighbours(end)[0].part]
            if part.kind is Kind.RESISTOR:
                part = circuit.parts[circuit.neighbours(End(part.name, "2"))[0].part]
            drawn[int(end.pin[2:])] = FUNCTIONS.get(part.kind, FUNCTION_SIO)
    board = chip(**SECTIONS)
    board.hello()
    pins = board.link.chip.gpio
    assert {p.index: p.function_select for p in pins if p.function_select != UNUSED} == drawn
    assert len(drawn) == 15
