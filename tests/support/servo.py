"""A cheap hobby servo with its faults: lag, a dead band and backlash. Angles are in degrees."""

import math

from support.cad import CAD

RATED_DEGREES_PER_S = 600
US_PER_DEGREE = CAD.servo_us_per_degree
DEAD_BAND_US = 5  # each way
BACKLASH_DEGREES = 2


def pulse_us(degrees):
    return round(1500 + degrees * US_PER_DEGREE)


class Servo:
    """The motor chases the pulse. The horn is loose on it by the backlash: the motor pushes it, and
    when the motor slows it coasts on until friction stops it or it meets the gap's other side.
    A horn that bears a `weight` always lies on the gap's lower side."""

    def __init__(self, degrees, random, weight=False, backlash=BACKLASH_DEGREES):
        self.degrees = self._motor = self._aim = degrees
        self._random, self._weight, self._slack = random, weight, backlash / 2
        self._lag_s = random.uniform(0.02, 0.05)
        self._friction_per_s2 = random.uniform(600, 2000)
        self._width_us = self._speed = 0

    def take(self, width_us):
        """With no pulse, or one within the dead band, the motor gets no current."""
        if width_us == self._width_us:
            return
        self._width_us = width_us
        asked, dead_band = (width_us - 1500) / US_PER_DEGREE, DEAD_BAND_US / US_PER_DEGREE
        if not width_us:
            self._aim = self._motor
        elif abs(asked - self._aim) > dead_band:
            self._aim = asked + self._random.uniform(-dead_band, dead_band)

    def still(self):
        return abs(self._aim - self._motor) < 0.01 and not self._speed

    def advance(self, seconds):
        reach = RATED_DEGREES_PER_S * seconds
        step = (self._aim - self._motor) * -math.expm1(-seconds / self._lag_s)
        step = min(max(step, -reach), reach)
        self._motor += step
        if self._weight:
            self.degrees = self._motor - self._slack
            return
        slowed = max(abs(self._speed) - self._friction_per_s2 * seconds, 0)
        self._speed = math.copysign(slowed, self._speed)
        self.degrees += self._speed * seconds
        gap = self.degrees - self._motor
        if abs(gap) > self._slack:
            self.degrees = self._motor + math.copysign(self._slack, gap)
            self._speed = step / seconds
