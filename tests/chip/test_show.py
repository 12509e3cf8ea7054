"""A board that runs the UF2 which `hanoi image` writes."""

from itertools import pairwise

import pytest

from hanoi.board.client import Board
from hanoi.install.repl import Repl
from hanoi.simulators.emulated import EmulatedBoard
from support.boards import heard, position_shown, run, without_repeats
from support.chip import Leds, Pulses, console, milliamps, release_buttons, wait_for

PIO0, DMA, WATCHDOG = 0x50200000, 0x50000000, 0x40058000


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    (folder / "hanoi.toml").write_text(
        "[puzzle]\ndisks=3\nmove_ms=200\n[leds]\nheight=8\nmax_ma=60"
    )
    assert run("image", "-o", folder / "a.uf2", "--config", folder / "hanoi.toml").exit_code == 0
    return (folder / "a.uf2").read_bytes()


@pytest.fixture
def rig(image):
    link = EmulatedBoard(image, real_time=False)
    release_buttons(link)
    return Board(link), Leds(link), [Pulses(link, pin) for pin in (16, 18, 20)]


def test_the_leds_show_each_position_then_celebrate_and_start_again(rig):
    board, leds, servo_pins = rig
    events = heard(board)
    while "solved" not in events:
        assert board.link.now_s() < 3
        board.wait(0.05)
    solving = len(leds.frames)
    board.wait(3.1)
    positions = [position_shown(frame, 3) for frame in leds.frames]
    assert without_repeats(list(filter(None, positions))) == (
        ["AAA", "CAA", "CBA", "BBA", "BBC", "ABC", "ACC", "CCC", "AAA"]
    )
    assert positions[:solving].count(None) > 40, "disks glide, and do not jump"
    assert len(set(map(str, leds.frames[solving:]))) > 50, "the celebration moves"
    assert 55 < max(map(milliamps, leds.frames)) <= 60
    assert [pin.seen for pin in servo_pins] == [[], [], []]


def test_bit_timing_from_the_loaded_program(rig):
    rig[0].wait(0.5)  # until the first frame has been sent
    chip = rig[0].link.chip
    cycle_ns = 8 * (chip.read_uint32(PIO0 + 0xC8) >> 8) / 256
    control = chip.read_uint32(PIO0 + 0xCC)
    program = chip.pio[0].instructions[control >> 7 & 31 : (control >> 12 & 31) + 1]
    assert [word >> 12 & 1 for word in program] == [0, 1, 1, 0]
    low, high, one, zero = (((word >> 8 & 15) + 1) * cycle_ns for word in program)
    assert 250 <= high <= 380
    assert 750 <= zero + low <= 1000
    assert 650 <= high + one <= 750
    assert 580 <= low <= 600


def test_no_frame_tears_during_commands_and_saves(rig):
    board, leds, _ = rig
    board.hello()
    flash_before = bytes(board.link.chip.flash)
    board.send("pace 150")
    for _ in range(4):
        board.send("status")
        board.wait(0.33)
    assert bytes(board.link.chip.flash) != flash_before, "it has saved"
    assert {len(wire) for frame in leds.frames for wire in frame} == {8}
    assert min(b - a for a, b in pairwise(leds.times_s)) > 8 * 24 * 1.26e-6 + 300e-6


def test_ctrl_c_after_junk_leaves_everything_off_and_free(rig):
    board, leds, _ = rig
    link = board.link
    board.hello()
    link.write(bytes(byte for byte in range(256) if byte != 3) * 8)
    console(link, 0.3)
    for restart in range(3):
        link.write(b"\x03\x03")
        wait_for(link, b">>> ", 1)
        console(link, 0.02)
        assert milliamps(leds.frames[-1]) == 24, "dark"
        assert link.chip.read_uint32(PIO0) & 15 == 0, "state machines stopped"
        assert link.chip.read_uint32(WATCHDOG) >> 30 & 1 == 0
        link.write(b"import rp2; d = rp2.DMA(); print('free', d.channel); d.close()\r")
        wait_for(link, b"free 0", 1)
        if restart < 2:
            link.write(b"runtime.run()\r")
            board.wait(0.2)
            assert milliamps(leds.frames[-1]) > 30
    assert link.chip.read_uint32(PIO0 + 0xCC) >> 12 & 31 == 31, "the program is loaded only once"


def test_a_copy_outlasts_the_watchdog(rig):
    rig[0].hello()  # the watchdog is running by now
    repl = Repl(rig[0].link)
    repl.run(
        "from hanoi_firmware.runtime import Ticker\nimport time\n"
        "@micropython.asm_thumb\ndef wait_for_interrupt():\n wfi()\n"
        "t = Ticker(10); end = time.ticks_ms() + 6000\n"
        "while time.ticks_ms() < end: wait_for_interrupt()"
    )
    repl.write("notes.txt", b"x" * 3000)
    assert repl.read("notes.txt") == b"x" * 3000
