"""The cyclic and adjacent rules on the emulated chip. test_allocation.py has their loop."""

import pytest

from hanoi.puzzle import reference
from support.chip import chip


@pytest.mark.parametrize("rules", ["cyclic", "adjacent"])
def test_the_end_of_the_largest_puzzle_is_verified_and_shown_with_nothing_allocated(rules):
    board, disks = chip(), reference.most_disks(rules)
    board.hello()
    total = reference.tower_moves(disks, rules)
    verdict = board.verify(disks, rules=rules, start=total - 5000, pins=False)
    assert (verdict.ok, verdict.moves) == (True, 5000), verdict.wrong
    for command in f"new {rules} {disks}", f"seek {total - 9}", "pace 100", "bench loop":
        board.send(command)
    board.wait(1.3)
    assert (board.send("bench result")["allocated_bytes"], board.status().left) == ("0", 0)
