"""Lays out the parts that are not plugged into the breadboard, in a row above it and a row
below.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hanoi.config.electrics import Electrics
from hanoi.wiring.canvas import Canvas
from hanoi.wiring.circuit import Circuit, End, Kind, Part
from hanoi.wiring.loose_art import LOOSE_ART, Leads
from hanoi.wiring.panel_art import draw_panels
from hanoi.wiring.seating import BOTTOM, TOP, Seating
from hanoi.wiring.strip_art import draw_strips

Art = Callable[[Canvas], Leads]

_GAP = 0.6
_POWER_KINDS = (Kind.SUPPLY, Kind.FUSE, Kind.ELECTROLYTIC, Kind.SWITCH, Kind.SERVO)


@dataclass
class Group:
    """Parts that lie side by side and move as one. `x` is where the group has been put."""

    side: int
    arts: list[tuple[int, Art]]
    leads: Leads
    left: float
    right: float
    x: int = 0

    def column(self, end: End) -> int:
        return self.x + round(self.leads[end][-1][0])

    def overlaps(self, other: "Group") -> bool:
        apart = max(
            self.x + self.left - other.x - other.right, other.x + other.left - self.x - self.right
        )
        return self.side == other.side and apart < 2 * _GAP


def loose_groups(electrics: Electrics, circuit: Circuit, seating: Seating) -> list[Group]:
    """The groups of parts that lie beside the breadboard. The largest groups come first, so that
    they are placed first.
    """

    def art(part: Part) -> Art:
        return lambda canvas: LOOSE_ART[part.kind](canvas, part)

    # A supply is listed just before what it powers.
    powered: dict[str, list[Art]] = {"LED supply": [], "Servo supply": []}
    supply = ""
    for part in circuit.of_kind(*_POWER_KINDS):
        supply = part.name if part.kind is Kind.SUPPLY else supply
        powered[supply].append(art(part))
    draw_leds = draw_panels if electrics.config.leds.layout == "matrix" else draw_strips
    leds = partial(draw_leds, electrics=electrics, circuit=circuit)
    groups = [_group(TOP, [*powered["LED supply"], leds])]
    if powered["Servo supply"]:
        groups.append(_group(BOTTOM, powered["Servo supply"]))
    for part in circuit.of_kind(*(kind for kind in LOOSE_ART if kind not in _POWER_KINDS)):
        signal = circuit.ends_of(part.name)[0]
        side = BOTTOM if part.kind is Kind.PI else seating.side_of_source(signal)
        groups.append(_group(side, [art(part)]))
    return groups


def _group(side: int, arts: list[Art]) -> Group:
    group = Group(side, [], {}, 0, 0)
    for art in arts:
        trial = Canvas(down=side)
        leads = art(trial)
        for lead in leads.values():
            trial.line([*lead, (lead[-1][0], 0)], "", 1)
        left, _, right, _ = trial.bounds()
        offset = round(group.right + _GAP - left + 0.5)
        group.arts.append((offset, art))
        group.leads |= {end: [(x + offset, y) for x, y in lead] for end, lead in leads.items()}
        group.right = offset + right
    return group
