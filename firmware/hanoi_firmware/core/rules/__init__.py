"""The rules of a puzzle on three pegs: where a disk may go, and how to count a solution's moves.

Each file here holds one set of rules. To add another, copy cyclic.py, and name it in
`defaults.RULE_NAMES` and in `rulebook.load_rules`.
"""

from micropython import const

from ...defaults import RULE_NAMES
from ..moves import PEG_NAMES

# `Rules.routes` holds two tables. Each is indexed by `peg << 2 | goal`, for a disk that is on `peg`
# and has to reach `goal`. The first gives the peg that the disk goes to next. The second starts
# at SMALLER_GOALS, and gives the peg on which all smaller disks must first be gathered.
SMALLER_GOALS = const(16)
ROUTES_BYTES = const(32)


class Rules:
    most_disks: int  # with more, a solution's length would not fit a 64-bit count

    def __init__(self, name: str, steps: str, next_targets: str) -> None:
        """`steps` lists each source and target that a move may have, like "AB BC CA".

        Real disks cannot jump back to A after a game. So for a tower on A, on B and on C,
        `next_targets` gives the peg to which it should be taken next.
        """
        self.name = name
        self.number = RULE_NAMES.index(name)
        self.next_targets = bytes([PEG_NAMES.index(peg) for peg in next_targets])
        self.cue_value = self.number << 16  # for the scene's RULES effect
        self.routes = routes = bytearray(ROUTES_BYTES)
        for peg in range(3):
            for goal in range(3):
                is_direct = peg == goal or PEG_NAMES[peg] + PEG_NAMES[goal] in steps
                stop = goal if is_direct else 3 - peg - goal
                self.cue_value |= (is_direct and peg != goal) << (peg << 2 | goal)
                routes[peg << 2 | goal] = stop
                routes[SMALLER_GOALS + (peg << 2 | goal)] = goal if peg == goal else 3 - peg - stop

    def allows(self, move: int) -> bool:
        """Whether any disk may go from this move's source straight to its target."""
        return self.routes[move & 15] == move & 3

    # Each subclass implements the methods below. None of them may allocate.

    def tower_moves(self, disks: int) -> int:  # never in the loop
        """The fewest moves for a tower from A to C, of up to `defaults.MENU_DISKS` disks."""
        raise NotImplementedError

    def count_left(  # never in the loop
        self, left: bytearray, pegs: bytearray, goals: bytearray, disks: int
    ) -> object:
        """Write the number of moves to go into `left`. solver.py explains `goals`."""
        raise NotImplementedError

    def place(  # never in the loop
        self, pegs: bytearray, left: bytearray, disks: int, target: int
    ) -> object:
        """Advance `pegs` towards `target` until `left` moves remain. This may overwrite `left`."""
        raise NotImplementedError
