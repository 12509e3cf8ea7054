"""Holds: the reasons why the servos are not moving by themselves, as bits of one number.

The modes report them, and motion/interlock.py keeps them in the saved record, so that servos which
stood still before a restart stand still after it. These values are part of the saved format.
"""

from micropython import const

IN_GAME = const(1)  # only a player's moves are made
PAUSED = const(2)
CLOSED = const(4)  # dark until opening time, or until a press
ASLEEP = const(8)  # dark until a press
OFF = const(16)  # dark until it is switched on
STOPPED = const(32)  # by a person, until a person restarts the servos
UNSURE = const(64)  # the arm does not know where its disks are
HOME_IS_GAME = const(128)  # unlike IN_GAME, this does not end when the player leaves

DARK = const(4 | 8 | 16)  # CLOSED, ASLEEP or OFF
