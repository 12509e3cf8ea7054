"""One way round: moving one peg on and two pegs on are different puzzles."""

NEXT = {"A": "B", "B": "C", "C": "A"}


def solve(disks: int, source: str, target: str, spare: str):
    if disks > 0 and NEXT[source] == target:
        yield from solve(disks - 1, source, spare, target)
        yield disks, source, target
        yield from solve(disks - 1, spare, target, source)
    elif disks > 0:
        yield from solve(disks - 1, source, target, spare)
        yield disks, source, spare
        yield from solve(disks - 1, target, source, spare)
        yield disks, spare, target
        yield from solve(disks - 1, source, target, spare)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
