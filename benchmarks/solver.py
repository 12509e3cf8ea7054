"""How fast a user gets the moves, beside the recursion that they would otherwise write."""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hanoi import shim  # noqa: F401
from hanoi.install.repl import Repl
from hanoi.lesson.notations import NOTATIONS
from support.chip import chip

CHIP_TARGETS = {"classic": 2.5, "cyclic": 2, "adjacent": 2}
HOST_TARGET = 5
CHECK_TARGET = 2
PRINTING_RECURSION = """
def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(f"{n}:{source}->{target}")
        hanoi(n - 1, spare, target, source)
hanoi(21, "A", "C", "B")
"""
# Each recursion is the textbook's, made as fast as plain MicroPython allows: it stores one byte a
# move, makes no call for zero disks, and has few enough variables to stay on the stack.
ON_THE_CHIP = """
import micropython, time, hanoi
buffer, made = bytearray(3400), 0
def classic(n, source, target, spare):
    global made
    if n > 1:
        classic(n - 1, source, spare, target)
    buffer[made] = source << 2 | target
    made += 1
    if n > 1:
        classic(n - 1, spare, target, source)
def adjacent(n, source, target, spare):
    global made
    if n > 1:
        adjacent(n - 1, source, target, spare)
    buffer[made] = source << 2 | spare
    made += 1
    if n > 1:
        adjacent(n - 1, target, source, spare)
    buffer[made] = spare << 2 | target
    made += 1
    if n > 1:
        adjacent(n - 1, source, target, spare)
def one_on(n, source, target, spare):
    global made
    if n > 1:
        cyclic(n - 1, source, spare, target)
    buffer[made] = source << 2 | target
    made += 1
    if n > 1:
        cyclic(n - 1, spare, target, source)
def cyclic(n, source, target, spare):
    global made
    if n > 1:
        cyclic(n - 1, source, target, spare)
    buffer[made] = source << 2 | spare
    made += 1
    if n > 1:
        one_on(n - 1, target, source, spare)
    buffer[made] = spare << 2 | target
    made += 1
    if n > 1:
        cyclic(n - 1, source, target, spare)
def recursion_us(solve, disks):
    global made
    made, began = 0, time.ticks_us()
    solve(disks, 0, 2, 1)
    return time.ticks_diff(time.ticks_us(), began)
def iterator_us(moves):
    micropython.heap_lock()
    began = time.ticks_us()
    for move in moves:
        pass
    taken = time.ticks_diff(time.ticks_us(), began)
    micropython.heap_unlock()
    return taken
for rules, solve, disks in ("classic", classic, 11), ("cyclic", cyclic, 8), ("adjacent", adjacent, 7):
    theirs = recursion_us(solve, disks)
    began = time.ticks_us()
    moves = hanoi.solve(disks, rules=rules)
    set_up = time.ticks_diff(time.ticks_us(), began)
    print(rules, made, theirs, iterator_us(moves), set_up)
"""


def against(target: float, ratio: float) -> str:
    return f"{ratio:4.1f}×; target {target}×, {'met' if ratio >= target else 'MISSED'}"


def on_the_chip() -> Iterator[str]:
    """The heap is locked while the iterator runs, so an allocation would end this with an error."""
    for line in Repl(chip().link).run(ON_THE_CHIP).splitlines():
        rules, *numbers = line.split()
        moves, theirs_us, ours_us, set_up_us = map(int, numbers)
        yield (
            f"{rules:<10}{moves * 1e6 / ours_us:>8,.0f} moves/s after {set_up_us / 1000:.0f} ms to "
            f"set up; recursion {moves * 1e6 / theirs_us:,.0f}  "
            + against(CHIP_TARGETS[rules], theirs_us / ours_us)
        )


def processor_s(*arguments: str) -> float:
    """The least of three runs of Python, from start to exit, with its output thrown away."""
    unusual = "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"
    usual = {name: value for name, value in os.environ.items() if name not in unusual}
    times_s = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, *arguments]
        subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=usual, check=True
        )
        times_s.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times_s)


def on_this_computer() -> Iterator[str]:
    theirs_s = processor_s("-c", PRINTING_RECURSION)
    yield f"{'a recursion that prints':<26}{theirs_s:.2f} s"
    for options in [*NOTATIONS, "plain --numbered"]:
        ours_s = processor_s("-m", "hanoi", "solve", "21", "--format", *options.split())
        yield f"{options:<26}{ours_s:.2f} s  {against(HOST_TARGET, theirs_s / ours_s)}"


def checking() -> Iterator[str]:
    theirs_s = processor_s("-c", PRINTING_RECURSION)
    for options in "plain", "sentences", "csv":
        with tempfile.NamedTemporaryFile() as file:
            solve = [sys.executable, "-m", "hanoi", "solve", "21", "--format", options]
            subprocess.run(solve, stdout=file, check=True)
            ours_s = processor_s("-m", "hanoi", "check", file.name)
        yield f"{options:<26}{ours_s:.2f} s  {against(CHECK_TARGET, theirs_s / ours_s)}"


def recording() -> Iterator[str]:
    config = str(Path(__file__).parent.parent / "hardware/matrix/hanoi.toml")
    with tempfile.TemporaryDirectory() as folder:
        options = "--port", "virtual", "--config", config, "-o", f"{folder}/game.gif"
        taken_s = processor_s("-m", "hanoi", "record", "--game", *options)
    yield f"{'8×32':<26}{taken_s:.2f} s  target 2 s, {'met' if taken_s <= 2 else 'MISSED'}"


def main() -> None:
    for title, rows in (
        ("This computer: hanoi solve 21, in each format", on_this_computer),
        ("This computer: hanoi check on those lists, against the same recursion", checking),
        ("This computer: hanoi record --game", recording),
        ("Emulated Pico: for move in hanoi.solve(n), with nothing allocated", on_the_chip),
    ):
        print(title)
        for row in rows():
            print(f"  {row}", flush=True)


if __name__ == "__main__":
    main()
