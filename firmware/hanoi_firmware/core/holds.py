"""Holds: the reasons why the servos are not moving by themselves, as bits of one number.

The modes report them, and motion/interlock.py keeps them in the saved record, so that servos which
stood still before a restart stand still after it. These values are part of the saved format.
"""

from micropython import const

IN_GAME = const(1)  # a game or a script is on, so the board makes no moves of its own
PAUSED = const(2)
CLOSED = const(4)  # dark until opening time, or until a press
ASLEEP = const(8)  # dark until a press
OFF = const(16)  # dark until it is switched on
STOPPED = const(32)  # the servos were stopped, and wait for a person to restart them
UNSURE = const(64)  # the arm does not know where its disks are
# The home mode is the game. So the board waits for a player even after the present game has ended.
HOME_IS_GAME = const(128)

DARK = const(4 | 8 | 16)  # CLOSED, ASLEEP or OFF
