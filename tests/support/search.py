"""Breadth-first search over all positions: slow, but too simple to be wrong."""

from functools import cache
from itertools import product

# Written out here, so that the search shares nothing with the judge or the firmware.
STEPS = {
    "classic": "AB AC BA BC CA CB",
    "cyclic": "AB BC CA",
    "adjacent": "AB BA BC CB",
    "four-pegs": "AB AC AD BA BC BD CA CB CD DA DB DC",
}


def pegs_of(rules):
    return sorted(set(STEPS[rules]) - {" "})


def positions(disks, rules="classic"):
    return ["".join(pegs) for pegs in product(pegs_of(rules), repeat=disks)]


def neighbours(position, rules="classic"):
    """The positions that one legal move leads to."""
    for source, target in STEPS[rules].split():
        disk = position.find(source)
        if disk >= 0 and target not in position[:disk]:
            yield position[:disk] + target + position[disk + 1 :]


@cache
def _predecessors(disks, rules):
    before = {position: [] for position in positions(disks, rules)}
    for position in before:
        for neighbour in neighbours(position, rules):
            before[neighbour].append(position)
    return before


def distances_to(goal, rules="classic"):
    distances, queue = {goal: 0}, [goal]
    for position in queue:
        for earlier in _predecessors(len(goal), rules)[position]:
            if earlier not in distances:
                distances[earlier] = distances[position] + 1
                queue.append(earlier)
    return distances
