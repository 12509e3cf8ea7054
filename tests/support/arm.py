"""The printed arm as geometry. It takes its sizes from the CAD source and sees only pulses."""

import math
import re
from pathlib import Path
from types import SimpleNamespace

RATED_DEGREES_PER_S = 600
_HOLDS_WITHIN_DEGREES, _LETS_GO_BEYOND_DEGREES = 6, 25
_PULLS_ACROSS_MM, _GIVES_MM, _SETTLES_FROM_MM = 0.8, 0.5, 1.5


def _dimensions():
    source = (Path(__file__).parents[2] / "hardware/cad/dimensions.scad").read_text()
    values = {}
    for name, expression in re.findall(r"^(\w+) = (.*?);", source, re.MULTILINE):
        values[name] = eval(expression, {}, values)
    return SimpleNamespace(**values)


CAD = _dimensions()


def _top_z(disks):
    return disks * CAD.disk_h + CAD.cone_h


def _radius(disk):
    return (CAD.smallest_disk_d + (disk - 1) * CAD.disk_step_d) / 2


def calibration():
    """What a careful person would teach this arm."""

    def pulse(degrees):
        return round(1500 + degrees * CAD.servo_us_per_degree)

    def lift(z):
        return pulse(math.degrees(math.asin((z - CAD.head_mid_z) / CAD.crank_radius)))

    return {
        "kind": "arm",
        "pegs_us": [pulse(side * CAD.stack_angle) for side in (-1, 0, 1)],
        "levels_us": [lift(_top_z(level + 1)) for level in range(CAD.disks)],
        "clear_us": lift(CAD.clear_z),
        "grip_open_us": pulse(CAD.grip_open_angle / 2),
        "grip_closed_us": pulse(-CAD.grip_open_angle / 2),
    }


class MishapError(Exception):
    pass


class ArmModel:
    def __init__(self, disks=CAD.disks):
        self.stacks = [list(range(disks, 0, -1)), [], []]
        self.held = None
        self.moves = 0
        self.degrees = [0.0, float(CAD.servo_travel), CAD.grip_open_angle / 2]

    def position(self):
        pegs = {disk: peg for peg, stack in zip("ABC", self.stacks, strict=True) for disk in stack}
        return None if self.held else "".join(pegs[disk] for disk in sorted(pegs))

    def advance(self, widths_us, seconds):
        """Each servo chases its pulse no faster than its rating, and stays put with none."""
        steps = math.ceil(seconds / 0.002)
        for _ in range(steps):
            reach = RATED_DEGREES_PER_S * seconds / steps
            for servo, width_us in enumerate(widths_us):
                if width_us:
                    error = (width_us - 1500) / CAD.servo_us_per_degree - self.degrees[servo]
                    self.degrees[servo] += min(max(error, -reach), reach)
            self._interact()

    def _interact(self):
        swing, lift, grip = self.degrees
        z = CAD.head_mid_z + CAD.crank_radius * math.sin(math.radians(lift))
        magnet_degrees = abs(grip + CAD.grip_open_angle / 2)
        bottom_z = z - CAD.lowest_grip_z if self.held else z
        seat = None
        for index, stack in enumerate(self.stacks):
            apart = math.radians(swing - (index - 1) * CAD.stack_angle)
            distance = 2 * CAD.stack_radius * abs(math.sin(apart / 2))
            if distance <= CAD.cone_h / 2:
                seat = stack, z - _top_z(len(stack) + bool(self.held))
                continue
            solids = [(CAD.cone_d / 2, _top_z(len(stack)))]
            solids += [
                (_radius(disk), (level + 1) * CAD.disk_h) for level, disk in enumerate(stack)
            ]
            for radius, top_z in solids:
                head_hits = distance < radius + CAD.head_radius and z < top_z
                disk_hits = (
                    self.held and distance < radius + _radius(self.held) and bottom_z < top_z
                )
                if head_hits or disk_hits:
                    raise MishapError(f"hit stack {'ABC'[index]} from the side")
        stack, gap = seat or (None, math.inf)
        if gap < -_GIVES_MM:
            raise MishapError("pressed into a stack")
        if self.held and magnet_degrees > _LETS_GO_BEYOND_DEGREES:
            if gap > _SETTLES_FROM_MM:
                raise MishapError("dropped a disk")
            if stack and stack[-1] < self.held:
                raise MishapError("put a disk on a smaller one")
            stack.append(self.held)
            self.held = None
            self.moves += 1
        elif (
            not self.held
            and stack
            and gap <= _PULLS_ACROSS_MM
            and magnet_degrees < _HOLDS_WITHIN_DEGREES
        ):
            self.held = stack.pop()


def drive(board, model, seconds, until=lambda: False):
    """Run a virtual board, and move the model by the pulse that it would get every 20 ms."""
    for _ in range(round(seconds * 50)):
        board.wait(0.02)
        model.advance(board.link.pulses.widths_us, 0.02)
        if until():
            return
