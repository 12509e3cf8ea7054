"""Move disk 1 on round a circle, then make the only other legal move."""


def move_between(towers: dict[str, list[int]], one: str, other: str):
    """Make the one legal move between two pegs: the smaller disk crosses."""
    if min(towers[one] + towers[other]) in towers[other]:
        one, other = other, one
    towers[other].append(towers[one].pop())
    return towers[other][-1], one, other


def solve(disks: int, source: str, target: str, spare: str):
    towers = {source: list(range(disks, 0, -1)), target: [], spare: []}
    here, ahead, behind = source, target, spare
    if disks % 2 == 0:
        ahead, behind = behind, ahead
    while len(towers[target]) < disks:
        yield move_between(towers, here, ahead)
        here, ahead, behind = ahead, behind, here
        if towers[ahead] or towers[behind]:
            yield move_between(towers, ahead, behind)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
