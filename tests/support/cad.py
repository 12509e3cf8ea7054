"""The arm's sizes, read from its CAD source, and worse designs to compare it with."""

import re
from pathlib import Path
from types import SimpleNamespace


def dimensions(**changes):
    source = (Path(__file__).parents[2] / "hardware/cad/dimensions.scad").read_text()
    values = {}
    for name, expression in re.findall(r"^(\w+) = (.*?);", source, re.MULTILINE):
        values[name] = changes[name] if name in changes else eval(expression, {}, values)
    return SimpleNamespace(**values)


CAD = dimensions()
_CLOSE_RODS = {"rod_near_x": -2, "rod_far_x": -18}
_LOW_CONES = {"cone_h": 2, "cone_d": 22, "smallest_disk_d": 28}
FIRST_CAD = dimensions(  # the arm of version 0.1.0
    **_CLOSE_RODS, **_LOW_CONES, stack_radius=85, crank_radius=20, head_mid_z=20
)
CLOSE_RODS_CAD, LOW_CONES_CAD = dimensions(**_CLOSE_RODS), dimensions(**_LOW_CONES)
