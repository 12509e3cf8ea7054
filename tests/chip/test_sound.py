from itertools import pairwise
from statistics import median

import pytest

from support.chip import Leds, Pulses, chip, console, planted, wait_for

PIN = 15


def notes(pin):
    """Each burst of pulses, as its pitch in hertz and the share of the time that it is high."""
    bursts = [[]]
    for (start_s, width_us), (next_s, _) in pairwise(pin.seen):
        if next_s - start_s > 0.02:
            bursts.append([])
        else:
            bursts[-1].append((1 / (next_s - start_s), width_us / 1e6 / (next_s - start_s)))
    return [tuple(map(median, zip(*burst, strict=True))) for burst in bursts if burst]


def run_until_a_note(link, pin):
    count, deadline_s = len(pin.seen), link.now_s() + 2
    while len(pin.seen) < count + 3:
        assert link.now_s() < deadline_s
        link.read(0.002)


def test_a_lower_volume_shortens_the_pulses():
    board = chip(puzzle={"move_ms": 200}, leds={"height": 5}, sound={"pin": PIN, "volume": 40})
    buzzer = Pulses(board.link, PIN)
    board.hello()
    console(board.link, 0.35)
    assert notes(buzzer)[0] == pytest.approx((2093, 0.08), rel=0.02)


def test_notes_are_in_tune_leave_a_servo_alone_and_end_on_ctrl_c():
    puzzle = {"disks": 4, "move_ms": 200}
    board = chip(puzzle=puzzle, leds={"height": 4}, sound={"pin": PIN}, servos={"kind": "pointer"})
    link, buzzer, servo = board.link, Pulses(board.link, PIN), Pulses(board.link, 16)
    board.hello()
    board.send("seek 0")
    console(link, 0.15)
    buzzer.seen.clear()
    console(link, 0.8)
    pitches_hz, duties = zip(*notes(buzzer), strict=True)
    assert pitches_hz == pytest.approx([2093, 1760, 2093, 1568], rel=0.001)  # C7, A6, C7, G6
    assert duties == pytest.approx([0.5] * 4, abs=0.01)
    periods_s = [after[0] - before[0] for before, after in pairwise(servo.seen)]
    assert [min(periods_s), max(periods_s)] == pytest.approx([0.02, 0.02], rel=0.002)

    run_until_a_note(link, buzzer)
    link.write(b"\x03")
    wait_for(link, b">>> ", 1)
    stopped_s = link.now_s()
    console(link, 0.05)
    assert buzzer.high_since_s is None
    assert buzzer.seen[-1][0] < stopped_s


def test_a_crash_in_the_middle_of_a_note_ends_it(tmp_path):
    line = "            self._played_ms += elapsed_ms\n"
    files = planted(tmp_path, "sound.py", line, f"{line}            elapsed_ms //= 0\n")
    link = chip(files, puzzle={"move_ms": 20}, leds={"height": 5}, sound={"pin": PIN}).link
    buzzer, own_led, leds = Pulses(link, PIN), Pulses(link, 25), Leds(link)
    while not own_led.seen:  # the safe state, after three crashes
        assert link.now_s() < 8
        console(link, 0.1)
    assert len(notes(buzzer)) == 3
    # A crash darkens the LEDs before it restarts the chip, and by then the note must be over.
    frames = zip(leds.times_s, leds.frames, strict=False)
    dark_s = [at_s for at_s, frame in frames if not any(map(any, frame[0]))]
    assert len(dark_s) >= 3
    assert not [at_s for at_s, _ in buzzer.seen for dark in dark_s if dark < at_s < dark + 0.2]
    assert buzzer.high_since_s is None
