"""The printed arm as geometry, with loose rods and cheap servos. It takes its sizes from the CAD
source and sees only pulses. A seed chooses the servos, the play and the teacher's errors."""

import math
from random import Random

from support.cad import CAD
from support.servo import BACKLASH_DEGREES, DEAD_BAND_US, US_PER_DEGREE, Servo, pulse_us

_HOLDS_WITHIN_DEGREES, _LETS_GO_BEYOND_DEGREES = 6, 25
_PULLS_ACROSS_MM, _GIVES_MM, _SETTLES_FROM_MM = 0.8, 0.5, 1.5
_EYE_ACROSS_MM, _EYE_UP_MM = 0.5, 0.15  # how well a person judges "centred" and "just touches"
_STEP_S = 0.005
# Bits of a virtual board's contacts
STOP_DOWN, KEY_TURNED, SUPPLY_OFF, NO_SUPPLY_WIRE = 1 << 3, 1 << 4, 1 << 5, 1 << 6
STAFFED = {"stop_pin": 13, "staff_pin": 14}


def wander_mm(cad):
    """How far the play on the two rods lets the head move to each side."""
    lever = (cad.stack_radius - cad.rod_near_x) / (cad.rod_near_x - cad.rod_far_x)
    return cad.slide_clearance * (0.5 + lever)


def _top_z(cad, disks):
    return disks * cad.disk_h + cad.cone_h


def calibration(seed=None, cad=CAD, backlash=BACKLASH_DEGREES):
    """What a person would teach this arm, with each horn trailing its motor. Without a seed they
    make no error. With one they are misled by their eye, the dead band and the rods' play."""
    random = Random(f"teacher {seed}")

    def error(most):
        return 0 if seed is None else random.uniform(-most, most)

    def taught(degrees, heading=1):
        return pulse_us(degrees + heading * backlash / 2 + error(DEAD_BAND_US / US_PER_DEGREE))

    def swing(side):
        across_mm = error(_EYE_ACROSS_MM) + error(wander_mm(cad))
        degrees = side * cad.stack_angle + math.degrees(across_mm / cad.stack_radius)
        return taught(degrees, heading=side or 1)

    def lift(z):
        sine = (z + error(_EYE_UP_MM) - cad.head_mid_z) / cad.crank_radius
        return taught(math.degrees(math.asin(sine)))

    return {
        "kind": "arm",
        "pegs_us": [swing(side) for side in (-1, 0, 1)],
        "levels_us": [lift(_top_z(cad, level + 1)) for level in range(cad.disks)],
        "clear_us": lift(cad.clear_z),
        "grip_open_us": pulse_us(cad.grip_open_angle / 2),
        "grip_closed_us": pulse_us(-cad.grip_open_angle / 2),
    }


class MishapError(Exception):
    pass


class ArmModel:
    def __init__(self, disks=CAD.disks, seed=0, cad=CAD, backlash=BACKLASH_DEGREES):
        self.stacks = [list(range(disks, 0, -1)), [], []]
        self.held = None
        self.moves = 0
        self.worst_miss_mm = 0  # of a disk as it met the cone below
        self._cad = cad
        self._random = random = Random(seed)
        self.swing = Servo(0, random, backlash=backlash)
        self.lift = Servo(cad.servo_travel, random, weight=True, backlash=backlash)
        self.grip = Servo(cad.grip_open_angle / 2, random, backlash=backlash)
        self._play_mm = 0
        self._held_off_mm = 0  # from the head's centre to the held disk's
        self._nested = False

    def position(self):
        pegs = {disk: peg for peg, stack in zip("ABC", self.stacks, strict=True) for disk in stack}
        return None if self.held else "".join(pegs[disk] for disk in sorted(pegs))

    def restack(self, position):
        """A person empties the head and stacks the disks."""
        self.held = None
        disks = range(len(position), 0, -1)
        self.stacks = [[disk for disk in disks if position[disk - 1] == peg] for peg in "ABC"]

    def advance(self, widths_us, seconds):
        servos = self.swing, self.lift, self.grip
        for servo, width_us in zip(servos, widths_us, strict=True):
            servo.take(width_us)
        moving = [servo for servo in servos if not servo.still()]
        if self.swing in moving:
            self._play_mm = self._random.uniform(-1, 1) * wander_mm(self._cad)
        steps = math.ceil(seconds / _STEP_S) if moving else 0
        for _ in range(steps):
            for servo in moving:
                servo.advance(seconds / steps)
            self._interact()

    def _interact(self):
        cad = self._cad
        z = cad.head_mid_z + cad.crank_radius * math.sin(math.radians(self.lift.degrees))
        below, across_mm = None, 0
        for index, stack in enumerate(self.stacks):
            apart = math.radians(self.swing.degrees - (index - 1) * cad.stack_angle)
            distance = 2 * cad.stack_radius * math.sin(apart / 2) + self._play_mm
            if abs(distance) <= cad.cone_d / 2:
                below, across_mm = stack, distance
            else:
                self._pass(index, distance, z)
        gap = math.inf if below is None else z - _top_z(cad, len(below) + bool(self.held))
        if self.held:
            self._nest(gap, across_mm)
        if gap < -_GIVES_MM:
            raise MishapError("pressed into a stack")
        self._use_magnet(below, gap, across_mm)

    def _radius(self, disk):
        return (self._cad.smallest_disk_d + (disk - 1) * self._cad.disk_step_d) / 2

    def _pass(self, index, distance, z):
        cad, stack = self._cad, self.stacks[index]
        if z - cad.lowest_grip_z > _top_z(cad, len(stack)):
            return
        solids = [(cad.cone_d / 2, _top_z(cad, len(stack)))]
        solids += [(self._radius(disk), (n + 1) * cad.disk_h) for n, disk in enumerate(stack)]
        for radius, top_z in solids:
            head_hits = abs(distance) < radius + cad.head_radius and z < top_z
            disk_hits = (
                self.held
                and abs(distance + self._held_off_mm) < radius + self._radius(self.held)
                and z - cad.lowest_grip_z < top_z
            )
            if head_hits or disk_hits:
                raise MishapError(f"hit stack {'ABC'[index]} from the side")

    def _nest(self, gap, across_mm):
        """A disk that comes down on a cone's slope slides under the head until it is centred."""
        was_nested, self._nested = self._nested, gap < self._cad.cone_h
        if not self._nested:
            return
        miss_mm = across_mm + self._held_off_mm
        if not was_nested:
            self.worst_miss_mm = max(self.worst_miss_mm, abs(miss_mm))
            if abs(miss_mm) > self._cad.cone_h + self._cad.nest_clearance:
                raise MishapError("missed the cone")
        room_mm = max(gap, 0) + self._cad.nest_clearance
        self._held_off_mm = min(max(miss_mm, -room_mm), room_mm) - across_mm

    def _use_magnet(self, stack, gap, across_mm):
        cad = self._cad
        turned_degrees = abs(self.grip.degrees + cad.grip_open_angle / 2)
        over_washer_mm = (cad.washer_d - cad.magnet_d) / 2
        if self.held and abs(self._held_off_mm) > over_washer_mm:
            raise MishapError("a disk slid off the magnet")
        if self.held and turned_degrees > _LETS_GO_BEYOND_DEGREES:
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
            and abs(across_mm) <= over_washer_mm
            and turned_degrees < _HOLDS_WITHIN_DEGREES
        ):
            self.held = stack.pop()
            self._held_off_mm, self._nested = -across_mm, True


def drive(board, model, seconds, until=lambda: False):
    """Run a virtual board, and move the model by the pulse that it would get every 20 ms."""
    for _ in range(round(seconds * 50)):
        board.wait(0.02)
        supplied = not board.link.buttons.closed & SUPPLY_OFF
        model.advance([width_us * supplied for width_us in board.link.pulses.widths_us], 0.02)
        if until():
            return


def pulses_over(board, seconds):
    samples = []
    for _ in range(round(seconds * 50)):
        board.wait(0.02)
        samples.append(list(board.link.pulses.widths_us))
    return samples


def solve(board, model):
    """Returns the mean time of five disks' 31 moves, in seconds."""
    began_s = board.link.now_s()
    drive(board, model, 31 * 6, until=lambda: model.moves == 31)
    if model.position() != "CCCCC":
        raise MishapError("the tower did not arrive")
    return (board.link.now_s() - began_s) / 31


def leave_unlit(board):
    """Drawing takes most of a frame's time, and a long run of the arm does not need it."""
    board.link.device.display.update = lambda scene, elapsed_ms: None
