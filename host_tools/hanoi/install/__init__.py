"""Putting the firmware on a board that has MicroPython, without losing anything that was there.

Every question and check comes before the first change, and the changes can be interrupted
anywhere and run again. The web page installs through this package too. So the package is given
the firmware's files already compiled, talks to the user only through a Dialogue, and imports
nothing that a browser lacks.
"""

from hanoi.install.dialogue import Dialogue
from hanoi.install.stopped_board import Installed, StoppedBoard, install

__all__ = ["Dialogue", "Installed", "StoppedBoard", "install"]
