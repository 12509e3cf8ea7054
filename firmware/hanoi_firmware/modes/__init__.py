"""What the board can be doing. To add a mode, write a file with a class marked `@mode`, and name
the file in the line below. core/director.py has the interface."""

# isort: off
from . import show, game, clock, menu, wiring_test, attention, sleep  # noqa: F401
