from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi
from hanoi.lesson.methods import METHODS, moves_by
from hanoi.puzzle import reference
from hanoi.puzzle.moves import Move, Task
from hanoi.puzzle.rules import BOARD_RULES
from hanoi_firmware.core import RefusalError
from hanoi_firmware.core.bulk import BulkSolver
from hanoi_firmware.core.counts import from_count, to_count
from hanoi_firmware.core.iterator import moves_of
from hanoi_firmware.core.moves import NO_MOVE, disk_of, source_of, target_of
from hanoi_firmware.core.puzzle import Puzzle
from hanoi_firmware.core.rulebook import load_rules
from hanoi_firmware.defaults import RULE_NAMES
from support.search import distances_to, neighbours


def puzzle_of(position, target, rules="classic"):
    return Puzzle(bytearray(map("ABC".index, position)), "ABC".index(target), load_rules(rules))


def solver_for(position, target, rules="classic"):
    solver = BulkSolver()
    puzzle_of(position, target, rules).load(solver)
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


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_every_position_and_target_of_up_to_seven_disks_agrees_with_a_search(rules):
    for disks, target in product(range(1, 8), "ABC"):
        distances = distances_to(target * disks, rules)
        # No position is further away than the tower from A to C, so `most_disks` suits them all.
        assert max(distances.values()) <= load_rules(rules).tower_moves(disks)
        if target == "C":
            assert distances["A" * disks] == load_rules(rules).tower_moves(disks)
        for position, distance in distances.items():
            solver = solver_for(position, target, rules)
            assert from_count(solver.left()) == distance
            hint = solver.peek()
            assert solver.step() == hint
            if distance:
                assert position_of(solver) in neighbours(position, rules)
                assert distances[position_of(solver)] == distance - 1
                assert solver.seek(to_count(distance // 2))
                assert distances[position_of(solver)] == distance - distance // 2


def test_the_firmware_and_the_judge_know_the_same_rules_and_limits():
    assert RULE_NAMES == BOARD_RULES
    for rules in RULE_NAMES:
        most = reference.most_disks(rules)
        route = reference.between("A" * most, "C" * most, rules)
        assert puzzle_of("A" * most, "C", rules).total() == reference.length(route)
        with pytest.raises(RefusalError, match=f"up to {most} disks"):
            puzzle_of("A" * (most + 1), "C", rules)


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_the_iterator_gives_the_computers_moves(rules):
    for position, start in ("AAAAAAAA", 0), ("AAAAAAAA", 127), ("CBACB", 3), ("C", 0):
        ours = list(moves_of(puzzle_of(position, "C", rules), start))
        theirs = list(hanoi.solve(position=position, start=start, rules=rules))
        assert [Move(move.disk, move.source, move.target) for move in ours] == theirs == ours
        assert list(map(str, ours)) == list(map(str, theirs))


@pytest.mark.parametrize("rules", RULE_NAMES)
@given(st.text("ABC", min_size=1, max_size=64), st.sampled_from("ABC"), st.randoms())
def test_seek_back_and_fill_from_any_position(rules, position, target, random):
    position = position[: reference.most_disks(rules)]
    solver = solver_for(position, target, rules)
    route = reference.gather(Task(position, target, rules))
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
