"""Move the smaller disks aside, move the largest, and put them back on it."""


def solve(disks: int, source: str, target: str, spare: str):
    if disks > 0:
        yield from solve(disks - 1, source, spare, target)
        yield disks, source, target
        yield from solve(disks - 1, spare, target, source)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
