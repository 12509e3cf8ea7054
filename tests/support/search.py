"""Breadth-first search over all positions: slow, but too simple to be wrong."""

from itertools import product


def positions(disks):
    return ["".join(pegs) for pegs in product("ABC", repeat=disks)]


def neighbours(position):
    for disk, peg in enumerate(position):
        for other in "ABC":
            if other != peg and not {peg, other} & set(position[:disk]):
                yield position[:disk] + other + position[disk + 1 :]


def distances_to(goal):
    distances, queue = {goal: 0}, [goal]
    for position in queue:
        for neighbour in neighbours(position):
            if neighbour not in distances:
                distances[neighbour] = distances[position] + 1
                queue.append(neighbour)
    return distances
