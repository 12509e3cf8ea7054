"""Finding out how LEDs are wired, by lighting a few and asking a person what they see.

Nothing is accepted until the person has confirmed a test picture, which is drawn with the
firmware's own layout code.
"""

from collections.abc import Callable
from itertools import permutations, product

from hanoi import shim  # noqa: F401
from hanoi.bringup.led_setup.observer import Leds, NothingLit, Observer, StartAgain
from hanoi.bringup.led_setup.panels import find_matrix
from hanoi.bringup.led_setup.towers import find_towers
from hanoi.errors import InputError

# isort: split
from hanoi_firmware.defaults import DEFAULTS
from hanoi_firmware.lights.layouts import UNUSED, Layout

_KINDS = {
    "Three strips, each on its own pin": "strips",
    "One wire through all three towers": "chain",
    "One panel": "panel",
    "Several equal panels": "tiles",
}
_COLOURS = {"R": "red", "G": "green", "B": "blue", "W": "white"}
# Twelve bytes are four RGB LEDs or three RGBW LEDs, so every twelfth byte is the first byte of an
# LED, whichever kind is fitted.
_LED_STARTS = range(0, 144, 12)
_ADVICE_ON_STARTING_AGAIN = (
    "Starting again. Count the LEDs as they hang, seen from the front. A wire through all three "
    "towers must start at the left one. Panels must be chained row by row from the top left, and "
    "each must hang as the first does, or upside down."
)


def find_wiring(
    person: Observer, likely_pins: list[int], check_pins: Callable[[list[int]], None]
) -> Leds:
    """The keys of [leds] that describe the wiring. `check_pins` raises InputError for pins that
    must not be driven."""
    kind = None
    while True:
        try:
            kind = kind or _KINDS[person.ask("What have you built?", list(_KINDS))]
            wires = 3 if kind == "strips" else 1
            person.pins = likely_pins = _usable_pins(person, likely_pins, wires, check_pins)
            person.order = _find_colour_order(person)
            leds = {"pins": person.pins, "order": person.order}
            if kind in ("strips", "chain"):
                leds |= find_towers(person, kind)
            else:
                leds |= find_matrix(person, is_tiled=kind == "tiles")
            _confirm_test_picture(person, leds)
            return leds
        except NothingLit:
            pins = ", ".join(f"GP{pin}" for pin in person.pins)
            person.say(
                f"The data was sent on {pins}. Check that the LEDs have power, that their ground "
                "is joined to the Pico's, and that the data wire goes to DIN, not to DOUT."
            )
            likely_pins = []
        except StartAgain:
            person.say(_ADVICE_ON_STARTING_AGAIN)
            kind = None
        person.show({})


def _usable_pins(
    person: Observer, pins: list[int], wires: int, check_pins: Callable[[list[int]], None]
) -> list[int]:
    question = (
        "Which GP pin is the data wire on? For GP2, type 2."
        if wires == 1
        else "Which three GP pins are the strips on, in any order? Type them like 2, 3, 4."
    )
    while True:
        pins = pins[:wires] if len(pins) >= wires else person.numbers(question, [(0, 29)] * wires)
        try:
            check_pins(pins)
            return pins
        except InputError as error:
            person.say(error.problems[0].cause)
            pins = []


def _find_colour_order(person: Observer) -> str:
    person.show(dict.fromkeys(person.pins, _LED_STARTS))
    first = person.choose(
        "Some LEDs are lit. Which colour are they?",
        {colour.title(): channel for channel, colour in _COLOURS.items()},
        may_be_dark=True,
    )
    # In each group of twelve bytes, byte 1 is an LED's second colour channel. Byte 7 is also a
    # second channel on RGB LEDs, but is the fourth on RGBW LEDs. So if a few LEDs show a different
    # colour from the rest, the LEDs are RGBW.
    lit = [start + 1 for start in _LED_STARTS] + [start + 7 for start in _LED_STARTS[::3]]
    person.show(dict.fromkeys(person.pins, lit))
    rests = {}
    if first != "W":
        for second, third in permutations("RGB".replace(first, "")):
            rests[f"All {_COLOURS[second]}"] = second + third
    for second, third, fourth in permutations("RGBW".replace(first, "")):
        rests[f"Mostly {_COLOURS[second]}, and a few {_COLOURS[fourth]}"] = second + third + fourth
    return first + person.choose("The colour has changed. What is it now?", rests)


def _confirm_test_picture(person: Observer, leds: Leds) -> None:
    layout = Layout(DEFAULTS["leds"] | leds)
    right, top = layout.width - 1, layout.height - 1
    if leds["layout"] == "matrix":
        size = 2 if min(right, top) >= 3 else 1
        corners = {"R": (0, top + 1 - size), "G": (right + 1 - size, top + 1 - size)}
        corners |= {"B": (0, 0), "RGB": (right + 1 - size, 0)}
        picture = {
            (x + dx, y + dy): channels
            for channels, (x, y) in corners.items()
            for dx, dy in product(range(size), repeat=2)
        }
        expected = (
            f"{'A square of four LEDs' if size == 2 else 'One LED'} should be lit in each "
            "corner: red at the top left, green at the top right, blue at the bottom left and "
            "white at the bottom right."
        )
    else:
        picture = {(x, 0): "RGB"[x] for x in range(3)} | {(x, top): "RGB" for x in range(3)}
        expected = (
            "The bottom LEDs of the towers should be red, green and blue, from the left, and "
            "the top LED of each should be white."
        )
    lit_bytes: dict[int, list[int]] = {pin: [] for pin in leds["pins"]}
    for pin, wire in zip(leds["pins"], layout.wires, strict=True):
        for led, pixel in enumerate(wire):
            y, x = divmod(pixel, layout.width)
            if pixel != UNUSED:
                lit_bytes[pin] += person.bytes_of([led], picture.get((x, y), ""))
    person.show(lit_bytes)
    if person.ask(f"{expected} Is that what you see?", ["Yes", "No: start again"]) != "Yes":
        raise StartAgain
