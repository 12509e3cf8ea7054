"""The solver of docs/own-solver.md, and the ways in which a student's goes wrong."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/own-solver.md").read_text("utf-8")
[RIGHT] = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


def changed(old, new):
    assert RIGHT.count(old) == 1
    return RIGHT.replace(old, new)


ILLEGAL = changed("spare, target, source)", "source, target, spare)")
WASTEFUL = changed("source, spare, target)", "source, target, spare)").replace("3", "2")
ENDLESS = changed("if disks:", "while disks == 1:\n        pass\n    if disks:")
CRASHING = changed("move(source, target)", "move(source, targte)")
OVERFLOWING = changed("if disks:", "if True:")

# Each program, the exit status of `hanoi run`, and what it must say.
CASES = {
    "right": (RIGHT, 0, "Right: 3 disks in 7 moves, the fewest there are."),
    "illegal": (ILLEGAL, 1, "Wrong at move 3, on line 7: A to B is illegal, as it puts disk 3"),
    "wasteful": (WASTEFUL, 1, "Wrong at move 1, on line 7: disk 1 from A to C is legal, but the"),
    "endless": (ENDLESS, 2, "does not seem to end. It was stopped on line"),
    "crashing": (CRASHING, 2, "error on line 7: NameError: name 'targte'"),
    "overflowing": (OVERFLOWING, 2, "ran out of stack on line"),
}
