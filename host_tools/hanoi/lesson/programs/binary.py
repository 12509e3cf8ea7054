"""Work out each move from its number alone, by halving."""


def find(number: int, disks: int, source: str, target: str, spare: str):
    middle = 2 ** (disks - 1)  # the number of the largest disk's move
    if number < middle:
        return find(number, disks - 1, source, spare, target)
    if number > middle:
        return find(number - middle, disks - 1, spare, target, source)
    return disks, source, target


def solve(disks: int, source: str, target: str, spare: str):
    for number in range(1, 2**disks):
        yield find(number, disks, source, target, spare)


if __name__ == "__main__":
    for disk, source, target in solve(3, "A", "C", "B"):
        print(f"{disk}:{source}->{target}")
