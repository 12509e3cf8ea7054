"""The LEDs that `hanoi setup` lights from MicroPython's prompt, as seen at the pin."""

from hanoi.board.connect import emulate
from hanoi.bringup.led_setup.probe import LedProbe
from hanoi.install.repl import Repl
from support.chip import Leds, Pulses, console


def test_a_board_with_no_firmware_lights_single_bytes_with_the_right_timing():
    link = emulate({}, real_time=False)
    console(link, 0.3)
    leds, pulses = Leds(link, [7]), Pulses(link, 7)
    LedProbe(Repl(link)).show({7: [0, 4, 3071]})
    console(link, 0.01)
    [[wire]] = leds.frames  # the decoder reads the bytes as green, red, blue
    lit = {led: pixel for led, pixel in enumerate(wire) if any(pixel)}
    assert lit == {0: (0, 40, 0), 1: (40, 0, 0), 1023: (0, 0, 40)}
    assert all(0.25 <= high_us <= 0.38 or 0.65 <= high_us <= 0.75 for _, high_us in pulses.seen)
