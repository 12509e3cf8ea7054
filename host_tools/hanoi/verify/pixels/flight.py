"""Judges a picture in which a disk is in the air: it must be above the right peg."""

from collections.abc import Container

from hanoi.puzzle.moves import PEGS, Move
from hanoi.verify.pixels.legend import Legend
from hanoi.verify.pixels.wiring import Picture, Place

# A flying disk's path has three legs: up, across and down. Its `progress` rises by this much in
# each.
_LEG = 256


def flight_fault(
    picture: Picture,
    legend: Legend,
    resting: Container[Place],
    peg_level: int,
    disk_level: int,
    move: Move,
    progress: int,
) -> str | None:
    """What is wrong with the flying disk in this picture, or None.

    `resting` has the pixels of all the other disks. A peg is no brighter than `peg_level`.
    `disk_level` is the flying disk's brightest colour channel, or 0 if the disk may be hidden.
    """
    pegs = legend.peg_columns()
    columns = {
        x
        for (x, y), rgb in picture.items()
        if (x, y) not in resting and max(rgb) > (peg_level if x in pegs else 0)
    }
    source, target = (legend.towers[PEGS.index(peg)] for peg in (move.source, move.target))
    leg = min(progress // _LEG, 2)
    across = range(min(source.start, target.start), max(source.stop, target.stop))
    if strays := columns - set((source, across, target)[leg]):
        over = min(
            PEGS, key=lambda peg: min(abs(x - min(strays)) for x in legend.towers[PEGS.index(peg)])
        )
        doing = (f"rise from {move.source}", f"cross to {move.target}", f"land on {move.target}")[
            leg
        ]
        return f"disk {move.disk} should {doing}, but it flies over {over}"
    # A disk that is halfway between two rows lights each at half brightness, and even that must be
    # brighter than a peg before the disk can be called missing.
    if not columns and leg != 1 and disk_level // 2 > peg_level + 1:
        return f"disk {move.disk} is not drawn while it flies"
    return None
