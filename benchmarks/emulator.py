"""The emulated Pico's speed against a real one's, on MicroPython's own benchmarks.

usage: emulator.py FOLDER, which is tests/perf_bench in a copy of MicroPython's source.
"""

import sys
from pathlib import Path

from hanoi.board.connect import emulate
from hanoi.install.repl import Repl

# A real Pico's scores, which Damien George gave in pull request 14182 of micropython/micropython.
REAL_SCORES = {
    "bm_chaos": 218.64,
    "bm_fannkuch": 53.75,
    "bm_fft": 1524.90,
    "bm_float": 2497.01,
    "bm_hexiom": 36.02,
    "bm_nqueens": 2252.63,
    "bm_pidigits": 474.88,
    "bm_wordcount": 39.99,
    "core_locals": 28.87,
    "core_qstr": 139.92,
    "core_str": 17.91,
    "core_yield_from": 213.00,
}


def score(folder: Path, name: str) -> float:
    """Runs one benchmark on a fresh board, with the sizes that the real scores were taken at."""
    program = "".join((folder / f"{file}.py").read_text() for file in (name, "benchrun"))
    prompt = Repl(emulate({}, real_time=False))
    taken_us, work = prompt.run(program + "bm_run(100, 100)").split()[:2]
    return 1e6 * int(work) / int(taken_us)


def main() -> None:
    for name, real in REAL_SCORES.items():
        emulated = score(Path(sys.argv[1]), name)
        print(
            f"{name:<16}real {real:8.2f}  emulated {emulated:8.2f}  {emulated / real:.2f}×",
            flush=True,
        )


if __name__ == "__main__":
    main()
