"""Go round six pairs of pegs, making each pair's one legal move."""


def move_between(towers: dict[str, list[int]], one: str, other: str):
    """Make the one legal move between two pegs: the smaller disk crosses."""
    if min(towers[one] + towers[other]) in towers[other]:
        one, other = other, one
    towers[other].append(towers[one].pop())
    return towers[other][-1], one, other


def solve(disks: int, source: str, target: str, spare: str):
    towers = {source: list(range(disks, 0, -1)), target: [], spare: []}
    a, b, c = source, spare, target
    if disks % 2 == 0:
        a, b = b, a
        yield move_between(towers, b, a)
        yield move_between(towers, b, c)
    yield move_between(towers, a, c)
    while towers[a] or towers[b]:
        for one, other in (a, b), (c, b), (c, a), (b, a), (b, c), (a, c):
            yield move_between(towers, one, other)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
