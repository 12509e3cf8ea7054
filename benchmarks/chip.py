"""The stream, the lights, start-up and `verify`, on an emulated Pico. No physical board is timed."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hanoi.board.bench import bench
from hanoi.board.client import Board
from hanoi.board.connect import emulate
from hanoi.image import firmware
from hanoi.install.stopped_board import install
from hanoi.puzzle.moves import Task
from hanoi.simulators.rp2040.usb import BYTES_PER_S, HOST_DELAY_S
from hanoi.verify.stream import Window, verify
from support.chip import Leds, chip, release_buttons, wait_for
from support.installing import QUIET

MATRIX = tomllib.loads((Path(__file__).parent.parent / "hardware/matrix/hanoi.toml").read_text())
BUTTON_A_PIN = 10


class Row(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True


def show(row: Row) -> None:
    verdict = f"target {row.target:<11}{'met' if row.met else 'MISSED'}"
    line = f"  {row.name:<32}{row.measured:<42}{verdict if row.target else ''}"
    print(line.rstrip(), flush=True)


def awake_share(board: Any, seconds: float) -> float:
    """The part of the time that the processor is not asleep, sampled from outside."""
    samples: list[bool] = []

    def sample() -> None:
        samples.append(not board.link.chip.core.waiting)
        alarm.schedule(37_000)

    alarm = board.link.chip.clock.create_alarm(sample)
    sample()
    board.wait(seconds)
    alarm.cancel()
    return sum(samples) / len(samples)


def animation(name: str, board: Board, leds: Leds, seconds: float) -> Row:
    first = len(leds.times_s)
    cpu = awake_share(board, seconds)
    times_s = leds.times_s[first:]
    rate = (len(times_s) - 1) / (times_s[-1] - times_s[0])
    measured = f"{rate:.1f} frames/s on {cpu:.0%} of the processor"
    return Row(name, measured, "60 on 25%", rate > 59.5 and cpu <= 0.25)


def allocation(name: str, board: Board) -> Row:
    board.send("bench loop")
    board.wait(1.1)
    result = board.send("bench result")
    allocated, free = int(result["allocated_bytes"]), int(result["free_bytes"])
    return Row(name, f"{allocated} bytes, with {free // 1000} kB free", "0", allocated == 0)


def speed() -> Iterator[Row]:
    board = chip(**MATRIX)
    leds = Leds(board.link, [2])
    board.hello()

    def stream_rate() -> float:
        verdict = verify(board.exchange, Window.of(Task("A" * 24, "C"), count=1_900_000))
        assert verdict.ok
        return verdict.moves / verdict.seconds

    board.send("pace 2000")
    board.send("step")  # 1.5 s of unbroken animation
    yield animation("8×32, a disk moving", board, leds, 1.2)
    board.wait(0.5)
    board.send("step")
    rate = stream_rate()
    yield Row("Verified, 8×32 animating", f"{rate:,.0f} moves/s", "1,300,000", rate >= 1.3e6)
    board.wait(0.5)
    yield Row("Verified, the picture still", f"{stream_rate():,.0f} moves/s")
    board.send("run")
    yield allocation("Allocated by the loop", board)
    figures = bench(board)
    yield Row("Seek in 64 disks", f"{figures['seek_us']} µs", "1 ms", figures["seek_us"] <= 1000)
    for name, key in (
        ("Solver in bulk, 20 disks", "solver_moves_per_s_20_disks"),
        ("Solver in bulk, 64 disks", "solver_moves_per_s"),
        ("Solver, one call a move", "solver_steps_per_s"),
    ):
        yield Row(name, f"{figures[key]:,} moves/s")


def game() -> Iterator[Row]:
    board = chip(**MATRIX, sound={"pin": 15})
    leds = Leds(board.link, [2])
    board.hello()
    for command in "play ACCCC", "press A", "press C":
        board.send(command)
    yield animation("8×32, a win with sound", board, leds, 2.2)
    yield animation("8×32, a win with words", board, leds, 1.5)
    yield allocation("Allocated in that win", board)
    worst_ms = max(tap_ms(board, leds, 0.06 + phase * 0.0028) for phase in range(6))
    yield Row("Release of a tap to light", f"{worst_ms:.0f} ms at worst", "50 ms", worst_ms <= 50)


def tap_ms(board: Any, leds: Leds, held_s: float) -> float:
    """From the contact's opening to the end of the first frame in which a disk has begun to rise."""
    for command in "play 3", "press A", "press C":  # after a move, nothing else is animated
        board.send(command)
    board.wait(0.9)
    button = board.link.chip.gpio[BUTTON_A_PIN]
    button.set_input_value(False)
    board.wait(held_s)
    button.set_input_value(True)
    released_s, first = board.link.now_s(), len(leds.times_s)
    board.wait(0.1)
    frames = leds.frames
    lit = next(at for at in range(first, len(frames)) if frames[at] != frames[first - 1])
    assert board.status().held
    return (leds.times_s[lit] - released_s) * 1000


def start_up() -> Iterator[Row]:
    board: Any = chip(**MATRIX, sound={"pin": 15})
    link, leds = board.link, Leds(board.link, [2])
    board_leds = MATRIX["leds"]["width"] * MATRIX["leds"]["height"]
    for saved, command in (
        ("nothing", "mode play"),
        ("a game", "clock 0 99999 1000"),
        ("a clock", ""),
    ):
        began_s, first = link.now_s(), len(leds.times_s)
        link.write(b"status\n")
        wait_for(link, b"ok ", 3)
        while len(leds.frames[first][0]) < board_leds:
            first += 1  # what the power cut left of a frame
        frame_s, answer_s = leds.times_s[first] - began_s, link.now_s() - began_s
        measured = f"{frame_s:.2f} s; it answers at {answer_s:.2f} s"
        yield Row(f"First frame, {saved} saved", measured, "0.5 s", frame_s <= 0.5)
        if command:
            board.send(command)
            board.wait(3.2)
            link.power_cycle()


def verifying() -> Iterator[Row]:
    """Plain `hanoi verify`, from its first request to its verdict."""
    for name, sections in (
        ("strips", {}),
        ("8×32", MATRIX),
        ("32×32", {"leds": MATRIX["leds"] | {"height": 32, "max_ma": 4000}}),
        ("all parts", MATRIX | {"sound": {"pin": 15}, "servos": {"kind": "pointer"}}),
    ):
        board = chip(**sections)
        board.hello()
        began_s, earlier_requests = board.link.now_s(), board.exchange.requests
        verdict = board.verify()
        assert verdict.ok
        assert verdict.coverage.pins
        taken_s, requests = board.link.now_s() - began_s, board.exchange.requests - earlier_requests
        measured = f"{taken_s:.2f} s and {requests} requests, with the pins"
        yield Row(
            f"Verify, all stages, {name}", measured, "2 s and 40", taken_s <= 2 and requests <= 40
        )


def flashing() -> Iterator[Row]:
    """From the first byte sent to the verdict. Linking and compiling come before that."""
    link = emulate({}, real_time=False)
    release_buttons(link)
    for name in "a bare Pico", "it again":
        began_s = link.now_s()
        assert install(link, firmware.bundle(), None, QUIET).verdict.ok
        yield Row(f"Flashing {name}", f"{link.now_s() - began_s:.1f} s")


def main() -> None:
    print(
        f"Emulated Pico, on a link of {BYTES_PER_S / 1e6:g} MB/s with {HOST_DELAY_S * 1e3:g} ms of "
        "host delay. In bulk the solver copies recorded runs."
    )
    for rows in speed, game, start_up, verifying, flashing:
        for row in rows():
            show(row)


if __name__ == "__main__":
    main()
