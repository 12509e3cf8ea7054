"""The questions for three towers of strip, whether on three wires or chained on one."""

from itertools import product

from hanoi.bringup.led_setup.observer import MOST_IN_A_LINE, Leds, Observer

_TOWERS = {"A": "left", "B": "middle", "C": "right"}


def find_towers(person: Observer, layout: str) -> Leds:
    pin_of: dict[str, int] = {}
    skip_of: dict[str, int] = {}
    wired_from_top = []
    height = start = 0
    for index, next_peg in enumerate(_TOWERS):
        pin = person.pins[index % len(person.pins)]
        pegs = [next_peg] if layout == "chain" else [p for p in _TOWERS if p not in pin_of]
        peg, end, skip = _find_tower_start(person, pin, start, pegs)
        pin_of[peg], skip_of[peg] = pin, skip
        if end == "top":
            wired_from_top.append(peg)
        height = height or _count_tower(person, pin, start + skip, peg)
        if layout == "chain":
            start += skip + height
    return {
        "layout": layout,
        "pins": [pin_of[peg] for peg in _TOWERS][: len(person.pins)],
        "height": height,
        "reversed": sorted(wired_from_top),
        "skip": [skip_of[peg] for peg in _TOWERS],
    }


def _find_tower_start(
    person: Observer, pin: int, start: int, pegs: list[str]
) -> tuple[str, str, int]:
    """Which tower comes next on a wire, at which end, and after how many unused LEDs."""
    ends: dict[str, tuple[str, str] | None] = {
        f"At the {end} of the {_TOWERS[peg]} tower": (peg, end)
        for peg, end in product(pegs, ("bottom", "top"))
    }
    ends["It is not part of a tower, or it is hidden"] = None
    before = "the last tower" if start else "the start of that strip"
    skip = 0
    while True:
        person.light(pin, [start + skip])
        if found := person.choose("One LED is lit. Where is it?", ends, may_be_dark=True):
            return *found, skip
        [skip] = person.numbers(
            f"How many unused LEDs lie between {before} and the next tower?",
            [(0, MOST_IN_A_LINE)],
        )


def _count_tower(person: Observer, pin: int, first: int, peg: str) -> int:
    person.light(pin, [first, *range(first + 9, first + MOST_IN_A_LINE, 10)])
    [height] = person.numbers(
        f"How many LEDs has the {_TOWERS[peg]} tower? To help you count from that end, "
        "numbers 1, 10, 20 and so on are lit.",
        [(2, MOST_IN_A_LINE)],
    )
    return height
