"""A stand-in for the person who answers `hanoi setup`, in front of LEDs with a hidden wiring."""

from itertools import permutations

from hanoi.verify.pixels import Wiring
from hanoi_firmware.defaults import DEFAULTS

NAMES = {"R": "red", "G": "green", "B": "blue", "W": "white"}
TOWERS = ("left", "middle", "right")


def random_wiring(random, kind):
    orders = ["".join(order) for order in permutations(random.choice(["RGB", "RGB", "RGBW"]))]
    leds = DEFAULTS["leds"] | {"order": random.choice(orders)}
    if kind in ("strips", "chain"):
        return leds | {
            "layout": kind,
            "pins": random.sample([2, 3, 4], 3) if kind == "strips" else [2],
            "height": random.randint(8, 60),
            "reversed": [peg for peg in "ABC" if random.random() < 0.5],
            "skip": [random.choice([0, 0, 1, 6]) for _ in "ABC"],
        }
    across, down = random.choice([(2, 1), (1, 3), (2, 2), (4, 2)]) if kind == "tiles" else (1, 1)
    longest = 11 if kind == "tiles" else 32
    return leds | {
        "layout": "matrix",
        "pins": [2],
        "width": across * random.randint(4, longest),
        "height": down * random.randint(4, longest),
        "first_pixel": f"{random.choice(['top', 'bottom'])}-{random.choice(['left', 'right'])}",
        "lines": random.choice(["rows", "columns"]),
        "serpentine": random.random() < 0.5,
        "tiles": [across, down],
        "tiles_serpentine": down > 1 and across > 1 and random.random() < 0.5,
        "tiles_turned": [n for n in range(2, across * down + 1) if random.random() < 0.3],
        "skip": [random.choice([0, 1]) if kind == "tiles" else 0, 0, 0],
    }


class Person:
    """Answers from which LEDs are lit, and from what anyone could count: sizes and unused LEDs."""

    def __init__(self, leds, sent):
        """`sent` gives the bytes that were last sent on each pin."""
        self.leds, self.questions, self.most_ma = leds, [], 0
        self._sent, self._wiring = sent, Wiring(leds)
        across, down = leds["tiles"]
        self._panel = self._wiring.width // across, leds["height"] // down
        self._towers_found = 0

    def __call__(self, question, choices):
        self.questions.append(question)
        assert len(self.questions) < 40, "it goes round in circles"
        answer = self._answer(question, self._lit())
        matching = [choice for choice in choices if choice.lower().startswith(answer.lower())]
        assert len(matching) == 1 or not choices, (answer, choices)
        return matching[0] if choices else answer

    def _lit(self):
        """The channels that are on at each lit place."""
        order, lit, sent = self.leds["order"], {}, self._sent()
        self.most_ma = max(self.most_ma, sum(map(sum, sent.values())) * 20 / 255)
        for place, (wire, led) in self._wiring._addresses.items():
            data = sent.get(self.leds["pins"][wire], b"")[led * len(order) :]
            if channels := {channel for channel, byte in zip(order, data, strict=False) if byte}:
                lit[place] = channels
        return lit

    def _answer(self, question, lit):
        leds, (width, height) = self.leds, self._panel
        colours = [NAMES[channel] for channels in lit.values() for channel in channels]
        corners = [self._corner(*place) for place in lit]
        if "built" in question:
            tiled = "One panel" if leds["tiles"] == [1, 1] else "Several"
            return {"strips": "Three", "chain": "One wire", "matrix": tiled}[leds["layout"]]
        if "GP pin" in question:
            return " ".join(f"GP{pin}" for pin in sorted(leds["pins"]))
        if "colour" in question:
            common = sorted(set(colours), key=colours.count, reverse=True)
            if "changed" not in question:
                return common[0] if common else "Nothing"
            return ("All {}" if len(common) == 1 else "Mostly {}, and a few {}").format(*common)
        if "how many down" in question:
            return "{} x {}".format(*(leds["tiles"] if "many panels" in question else self._panel))
        if "How many LEDs has" in question:
            return str(leds["height"])
        if "How many" in question:
            pins = sorted(leds["pins"]) if leds["layout"] == "strips" else None
            tower = leds["pins"].index(pins[self._towers_found]) if pins else self._towers_found
            return str(leds["skip"][tower])
        if "Where is it" in question:
            if not lit:
                return "It is not part"
            [(x, y)] = lit
            self._towers_found += 1
            return f"At the {({0: 'bottom', height - 1: 'top'})[y]} of the {TOWERS[x]}"
        if "Two LEDs" in question:
            if len(lit) < 2:
                return "One or both"
            (x, y), (other_x, other_y) = lit
            if "second begins" in question:
                return "Next to" if abs(x - other_x) + abs(y - other_y) == 1 else "At opposite"
            return f"In the {max(corners)} corner, {'side' if y == other_y else 'one above'}"
        if "second row" in question:
            return f"The one at the {'left' if min(lit)[0] < width else 'right'}"
        if "every one" in question:
            return "Yes" if len(set(corners)) == 1 else "Not on"
        if "which corner" in question:
            return f"The {corners[0]}"
        return "Yes" if lit == self._test_picture() else "No"

    def _corner(self, x, y):
        width, height = self._panel
        side = {0: "left", width - 1: "right"}.get(x % width)
        end = {0: "bottom", height - 1: "top"}.get(y % height)
        return f"{end} {side}" if end and side else ""

    def _test_picture(self):
        width, height = self._wiring.width, self._wiring.height
        if self.leds["layout"] != "matrix":
            ends = {(x, 0): {"RGB"[x]} for x in range(3)}
            return ends | {(x, height - 1): set("RGB") for x in range(3)}
        squares = {"R": (0, height - 2), "G": (width - 2, height - 2), "B": (0, 0)}
        return {
            (x + right, y + up): set(channels)
            for channels, (x, y) in (squares | {"RGB": (width - 2, 0)}).items()
            for right in (0, 1)
            for up in (0, 1)
        }
