"""The firmware against the model of the printed arm: seeded solutions of five disks, with loose
rods and cheap servos. The designs after the first show what each part of it is needed for."""

import argparse
from collections import Counter
from statistics import mean
from types import SimpleNamespace
from unittest.mock import patch

from support import arm
from support.boards import virtual
from support.cad import CAD, CLOSE_RODS_CAD, FIRST_CAD, LOW_CONES_CAD


def trial(name: str, cad: SimpleNamespace, solutions: int) -> None:
    mishaps: Counter[str] = Counter()
    move_times_s, worst_miss_mm = [], 0.0
    for seed in range(solutions):
        board = virtual(puzzle={"move_ms": 1}, servos=arm.calibration(seed, cad))
        arm.leave_unlit(board)
        board.send("confirm")
        model = arm.ArmModel(seed=seed, cad=cad)
        try:
            move_times_s.append(arm.solve(board, model))
        except arm.MishapError as mishap:
            mishaps[str(mishap)] += 1
        worst_miss_mm = max(worst_miss_mm, model.worst_miss_mm)
    print(f"{name}: the head wanders ±{arm.wander_mm(cad):.1f} mm")
    print(f"  {len(move_times_s)} of {solutions} solutions had no mishap", dict(mishaps) or "")
    if not mishaps:
        print(f"  {mean(move_times_s):.2f} s a move; the worst miss was {worst_miss_mm:.1f} mm")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solutions", type=int, nargs="?", default=100)
    solutions = parser.parse_args().solutions
    trial("The arm", CAD, solutions)
    trial("With rods 16 mm apart", CLOSE_RODS_CAD, solutions)
    trial("With cones 2 mm high", LOW_CONES_CAD, solutions)
    trial("With both, as in version 0.1.0", FIRST_CAD, solutions)
    with patch("hanoi_firmware.motion.path._APPROACH_US", 0):
        trial("With no slow approach", CAD, solutions)


if __name__ == "__main__":
    main()
