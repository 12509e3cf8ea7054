"""The firmware beside the textbook program, on one emulated Pico. No physical board is timed."""

from pathlib import Path

from rp2040py.external.ws2812 import Ws2812

from hanoi.board.client import Board
from hanoi.board.repl import Repl
from hanoi.config.file import load
from hanoi.image.build import board_files
from hanoi.operations.bench import bench
from hanoi.operations.connect import emulate
from hanoi.transports.emulated import EmulatedBoard

MATRIX = Path(__file__).parent.parent / "hardware/matrix/hanoi.toml"
TEXTBOOK = """
import time
buffer, made = bytearray(2 * 1023), 0
def stored(n, source, target, spare):
    global made
    if n:
        stored(n - 1, source, spare, target)
        buffer[made] = source
        buffer[made + 1] = target
        made += 2
        stored(n - 1, spare, target, source)
def printed(n, source, target, spare):
    if n:
        printed(n - 1, source, spare, target)
        print(f"{n}:{source}->{target}")
        printed(n - 1, spare, target, source)
rates = []
for solve in stored, printed:
    began = time.ticks_us()
    solve(10, 0, 2, 1)
    rates.append(1023e6 / time.ticks_diff(time.ticks_us(), began))
print(*rates)
"""


def awake_share(link: EmulatedBoard, board: Board, seconds: float) -> float:
    """The part of the time that the processor is not asleep, sampled from outside."""
    samples: list[bool] = []

    def sample() -> None:
        samples.append(not link.chip.core.waiting)
        alarm.schedule(37_000)

    alarm = link.chip.clock.create_alarm(sample)
    sample()
    board.wait(seconds)
    alarm.cancel()
    return sum(samples) / len(samples)


def main() -> None:
    link = emulate(board_files(load(MATRIX).for_board()), real_time=False)
    frames_s: list[float] = []
    Ws2812(2, on_pixels=lambda _: frames_s.append(link.now_s())).attach(link.chip)
    board = Board(link)
    board.hello()
    board.send("pace 2000")
    board.send("step")  # 1.5 s of unbroken animation
    first = len(frames_s)
    cpu = awake_share(link, board, 1.2)
    fps = (len(frames_s) - first - 1) / (frames_s[-1] - frames_s[first])
    board.send("pace 1000")
    board.send("run")
    figures = bench(board)
    stored, printed = map(float, Repl(link).run(TEXTBOOK).splitlines()[-1].split())

    def rate(key: str, baseline: float, target: int) -> tuple[str, str, bool]:
        ratio = figures[key] / baseline
        return (
            f"{figures[key]:,} moves/s, {ratio:.0f}× {baseline:,.0f}",
            f"{target}×",
            ratio >= target,
        )

    seek_us, allocated = figures["seek_us"], figures["loop_allocated_bytes"]
    rows = {
        "Solver, 20 disks": rate("solver_moves_per_s_20_disks", stored, 150),
        "Solver, 64 disks": rate("solver_moves_per_s", stored, 150),
        "Solved, sent, verified": rate("verified_moves_per_s", printed, 200),
        "Seek in 64 disks": (f"{seek_us} µs", "1 ms", seek_us <= 1000),
        "8×32 matrix": (
            f"{fps:.1f} fps on {cpu:.0%} of the CPU",
            "60, 25%",
            fps > 59.5 and cpu <= 0.25,
        ),
        "Allocated by the loop": (f"{allocated} bytes", "0", allocated == 0),
        "Power-on to first frame": (f"{frames_s[0]:.2f} s", "0.5 s", frames_s[0] <= 0.5),
    }
    print(f"Emulated Pico, {figures['cpu_hz'] // 10**6} MHz, {figures['platform']}")
    for name, (measured, target, met) in rows.items():
        print(f"  {name:<26}{measured:<38}target {target:<9}{'met' if met else 'MISSED'}")
    print(
        f"  {figures['cycles_per_move']} cycles a move; a full redraw takes {figures['frame_us']} µs; "
        f"{figures['free_heap_bytes']:,} bytes free; 64 disks in {figures['years_for_64_disks']:,} years"
    )


if __name__ == "__main__":
    main()
