"""The questions for a matrix: one panel, or several equal panels that are chained on one wire."""

from collections.abc import Sequence
from itertools import product

from hanoi.bringup.led_setup.observer import MOST_IN_A_LINE, Leds, Observer, StartAgain
from hanoi_firmware.defaults import MOST_LEDS

_MOST_ACROSS = 128


def find_matrix(person: Observer, is_tiled: bool) -> Leds:
    person.show({})
    across, down = 1, 1
    if is_tiled:
        across, down = person.numbers(
            "How many panels are there across, and how many down? "
            "For 2 across and 1 down, type 2x1.",
            [(1, 32), (1, 32)],
        )
    width, height = person.numbers(
        f"How many LEDs has {'each' if is_tiled else 'the'} panel across, and how many "
        "down, as it hangs? For 32 across and 8 down, type 32x8.",
        [(3 if across == 1 else 2, _MOST_ACROSS // across), (2, MOST_IN_A_LINE // down)],
    )
    if (count := across * down * width * height) > MOST_LEDS:
        person.say(f"That makes {count:,} LEDs, and the most is {MOST_LEDS:,}.")
        raise StartAgain
    corner, lines, skip = _find_first_line(
        person,
    )
    second_line = skip + (width if lines == "rows" else height)
    person.light(person.pins[0], [second_line - 1, second_line])
    serpentine = person.choose(
        "Two LEDs are lit, where the first line of LEDs ends and the second begins. "
        "Where are they?",
        {"Next to each other, at one edge": True, "At opposite edges of the panel": False},
    )
    leds = {
        "layout": "matrix",
        "width": across * width,
        "height": down * height,
        "first_pixel": corner,
        "lines": lines,
        "serpentine": serpentine,
        "skip": [skip, 0, 0],
        "tiles": [across, down],
    }
    if across * down == 1:
        return leds
    panel_starts = range(skip, skip + count, width * height)
    return leds | {
        "tiles_serpentine": across > 1
        and down > 1
        and _row_turns_back(person, panel_starts[across]),
        "tiles_turned": _find_turned_panels(person, panel_starts, corner),
    }


def _find_first_line(person: Observer) -> tuple[str, str, int]:
    """The corner where the data enters, which way it runs, and the unused LEDs before it."""
    places: dict[str, tuple[str, str] | None] = {
        f"In the {vertical} {side} corner, {how}": (f"{vertical}-{side}", lines)
        for vertical, side in product(("top", "bottom"), ("left", "right"))
        for lines, how in (("rows", "side by side"), ("columns", "one above the other"))
    }
    places["One or both are not on the panel, or are hidden"] = None
    skip = 0
    while True:
        person.light(person.pins[0], [skip, skip + 1])
        if found := person.choose("Two LEDs are lit. Where are they on their panel?", places):
            return *found, skip
        [skip] = person.numbers(
            "How many LEDs come before the panel, along the wire?", [(0, MOST_IN_A_LINE)]
        )


def _row_turns_back(person: Observer, first_led: int) -> bool:
    person.light(person.pins[0], [first_led])
    return person.choose(
        "One LED is lit, in the second row of panels. Which panel is it on?",
        {"The one at the left end": False, "The one at the right end": True},
    )


def _find_turned_panels(person: Observer, panel_starts: Sequence[int], corner: str) -> list[int]:
    """The numbers of the panels that hang upside down, counted from 1 along the wire."""
    usual = corner.replace("-", " ")
    opposite = " ".join(
        {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}[word]
        for word in usual.split()
    )
    person.light(person.pins[0], panel_starts)
    question = f"One LED is lit on each panel. Is it in the {usual} corner of every one?"
    if person.choose(question, {"Yes": True, "Not on every one": False}):
        return []
    turned = []
    for number, first_led in enumerate(panel_starts[1:], 2):
        person.light(person.pins[0], [first_led])
        corners = {f"The {usual}": False, f"The {opposite}": True}
        if person.choose("One LED is lit. In which corner of its panel is it?", corners):
            turned.append(number)
    return turned
