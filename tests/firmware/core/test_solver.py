from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi.lesson.methods import METHODS, moves_by
from hanoi.puzzle import reference
from hanoi.puzzle.moves import Move, Task
from hanoi_firmware.core.bulk import BulkSolver
from hanoi_firmware.core.counts import from_count, to_count
from hanoi_firmware.core.moves import NO_MOVE, disk_of, source_of, target_of
from support.search import distances_to, neighbours


def solver_for(position, target):
    solver = BulkSolver()
    solver.start(bytearray(map("ABC".index, position)), len(position), "ABC".index(target))
    return solver


def position_of(solver):
    return "".join("ABC"[peg] for peg in solver.pegs[: solver.disks])


def as_move(move):
    return Move(disk_of(move) + 1, "ABC"[source_of(move)], "ABC"[target_of(move)])


@pytest.mark.parametrize("disks", range(1, 13))
def test_the_firmware_and_all_four_methods_agree(disks):
    for source, target in permutations("ABC", 2):
        solver, seeker = solver_for(source * disks, target), solver_for(source * disks, target)
        moves = []
        while (move := solver.step()) != NO_MOVE:
            moves.append(as_move(move))
            assert seeker.seek(to_count(len(moves)))
            assert seeker.pegs == solver.pegs
        assert len(moves) == 2**disks - 1
        assert list(reference.moves_of(reference.gather(Task(source * disks, target)))) == moves
        for name, made in product(METHODS, [0, len(moves) * 2 // 3]):
            assert list(moves_by(name, disks, source, target, made)) == moves[made:]


@pytest.mark.parametrize(("disks", "total"), list(enumerate([2, 18, 126, 810, 5022], 1)))
def test_hints_equal_breadth_first_search(disks, total):
    for target in "ABC":
        distances = distances_to(target * disks)
        assert sum(distances.values()) == total
        for position, distance in distances.items():
            solver = solver_for(position, target)
            assert from_count(solver.left()) == distance
            if solver.step() != NO_MOVE:
                assert position_of(solver) in neighbours(position)
                assert distances[position_of(solver)] == distance - 1


@given(st.text("ABC", min_size=1, max_size=64), st.sampled_from("ABC"), st.randoms())
def test_seek_back_and_fill_from_any_position(position, target, random):
    solver, route = solver_for(position, target), reference.gather(Task(position, target))
    made = random.randint(0, reference.length(route))
    before, after = reference.split(route, made)
    assert solver.seek(to_count(made))
    assert position_of(solver) == reference.position_after(position, before)
    if (move := solver.step()) != NO_MOVE:
        disk, source, to = as_move(move)
        assert as_move(solver.back()) == (disk, to, source)
    assert from_count(solver.made()) == made
    buffer, digits = bytearray(1203), ""
    for _ in range(3):
        count = solver.fill(buffer, 3, random.randint(1, 2400))
        digits += buffer[3:].hex()[:count]
    assert digits == "".join(reference.runs_of(reference.split(after, len(digits))[0]))
    assert from_count(solver.made()) == made + len(digits)


def test_the_ends_hold():
    solver = solver_for("AAA", "C")
    assert solver.back() == NO_MOVE
    assert not solver.seek(to_count(8))
    assert position_of(solver) == "AAA"
