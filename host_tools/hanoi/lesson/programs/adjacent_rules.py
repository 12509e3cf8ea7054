"""Adjacent only: the largest disk must stop on the middle peg."""


def solve(disks: int, source: str, target: str, middle: str):
    if disks > 0:
        yield from solve(disks - 1, source, target, middle)
        yield disks, source, middle
        yield from solve(disks - 1, target, source, middle)
        yield disks, middle, target
        yield from solve(disks - 1, source, target, middle)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
