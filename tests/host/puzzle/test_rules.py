"""The judge's rules and reference solver, against a search and against published lengths."""

from itertools import product

import pytest

import hanoi
from hanoi.puzzle import reference
from hanoi.puzzle.moves import Task
from hanoi.puzzle.rules import BOARD_RULES, RULES, ForbiddenStepError, IllegalMoveError, Towers
from support.search import distances_to, neighbours, pegs_of, positions


@pytest.mark.parametrize(
    ("rules", "target", "lengths"),
    [
        ("classic", "C", [1, 3, 7, 15, 31, 63, 127, 255, 511, 1023]),  # OEIS A000225
        ("cyclic", "B", [1, 5, 15, 43, 119, 327, 895, 2447, 6687, 18271]),  # A005665
        ("cyclic", "C", [2, 7, 21, 59, 163, 447, 1223, 3343, 9135, 24959]),  # A005666
        ("adjacent", "C", [2, 8, 26, 80, 242, 728, 2186, 6560, 19682, 59048]),  # A024023
        ("four-pegs", "D", [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]),  # A007664
    ],
)
def test_solutions_are_legal_and_have_the_published_lengths(rules, target, lengths):
    for disks, length in enumerate(lengths, 1):
        towers, moves = (
            Towers("A" * disks, rules),
            list(hanoi.solve(disks, "A", target, rules=rules)),
        )
        assert all(towers.move(move.source, move.target) == move.disk for move in moves)
        assert (len(moves), towers.position()) == (length, target * disks)


@pytest.mark.parametrize("rules", BOARD_RULES)
def test_every_position_and_target_of_up_to_seven_disks_agrees_with_a_search(rules):
    for disks, target in product(range(1, 8), pegs_of(rules)):
        distances = distances_to(target * disks, rules)
        for position, distance in distances.items():
            route = reference.gather(Task(position, target, rules))
            assert reference.length(route) == distance
            if move := reference.first_move(route):
                towers = Towers(position, rules)
                assert towers.move(move.source, move.target) == move.disk
                assert distances[towers.position()] == distance - 1


def test_four_pegs_agree_with_a_search():
    for goal in "AAAAAA", "BBBBBB", "CCCCCC", "DDDDDD", "DDDDDDD":
        for position, distance in distances_to(goal, "four-pegs").items():
            assert len(reference.between(position, goal, "four-pegs")) == distance


@pytest.mark.parametrize("rules", RULES)
def test_routes_between_all_pairs_of_positions_are_legal_and_shortest(rules):
    for goal in positions(4 if rules in BOARD_RULES else 3, rules):
        for start, distance in distances_to(goal, rules).items():
            route, towers = reference.between(start, goal, rules), Towers(start, rules)
            for move in reference.moves_of(route):
                assert towers.move(move.source, move.target) == move.disk
            assert (reference.length(route), towers.position()) == (distance, goal)
            halfway = reference.position_after(start, route, distance // 2)
            assert reference.length(reference.between(start, halfway, rules)) == distance // 2


@pytest.mark.parametrize("rules", RULES)
def test_towers_make_just_the_legal_moves(rules):
    for position in positions(3, rules):
        reached = set()
        for source, target in product(pegs_of(rules), repeat=2):
            towers = Towers(position, rules)
            try:
                towers.move(source, target)
                reached.add(towers.position())
            except IllegalMoveError:
                assert towers.position() == position
        assert reached == set(neighbours(position, rules))


def test_a_refusal_by_the_rules_says_what_they_allow():
    with pytest.raises(ForbiddenStepError, match="only between A and B, or between B and C"):
        Towers("CAA", "adjacent").move("A", "C")


def test_the_limits():
    assert [reference.most_disks(rules) for rules in BOARD_RULES] == [64, 44, 40]
    assert len(list(hanoi.solve(64, rules="four-pegs"))) == 18433
    with pytest.raises(hanoi.InputError, match="more than 8 disks"):
        hanoi.solve(position="BAAAAAAAA", rules="four-pegs")
    with pytest.raises(hanoi.InputError, match="classic, cyclic, adjacent, four-pegs"):
        hanoi.solve(3, rules="circular")
