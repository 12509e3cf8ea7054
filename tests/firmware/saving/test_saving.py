import random
import struct
from zlib import crc32

import pytest

from hanoi_firmware import TICKS_MASK
from hanoi_firmware.core.counts import from_count
from hanoi_firmware.saving.faults import Faults
from hanoi_firmware.saving.saver import SAVE_COST_MS
from hanoi_firmware.saving.slots import Slots
from support.arm import calibration
from support.boards import config, virtual
from support.flash import LittleFiles

CLOCK = {"mode": "clock"}
SLOTS = "hanoi_state/a.bin", "hanoi_state/b.bin"
# Written by format 1: `new 6 A B`, `seek 49`, `pace 250`, and a clock at move 1,000,000.
FORMAT_1 = bytes.fromhex(
    "484e4f4901010000000005e803000000050000000000000000000000000000000601000000000000"
    "000000000000000000003100000000000000fa000000000000004002000000000000000000000000"
    "0000000040420f0000000000e8030000000000001af23dca"
)


def facts(board, *keys):
    status = board.send("status")
    return tuple(status[key] for key in keys)


def reflash(board, **sections):
    board.link.flash_files["hanoi.json"] = config(**sections).for_board()
    board.link.power_cycle()


def test_thirty_days_across_the_wrap_neither_drift_nor_lose_a_move():
    device = virtual(puzzle=CLOCK | {"move_ms": 30_011}, leds={"height": 2}).link.device
    device.channel.outbox.takes_events = False
    random.seed(30)
    device.frame(1000)
    clock, now_ms = device.director.home, 1000
    began_ms = now_ms - clock.waited_ms
    while now_ms < 30 * 86_400_000:
        now_ms += random.choice([16, 17, 400, random.randint(1, 400_000)])
        device.frame(now_ms & TICKS_MASK)
        assert (from_count(clock.table.made()), clock.waited_ms) == (
            divmod(now_ms - began_ms, 30_011)
        )
    assert now_ms > 2 * TICKS_MASK


def test_a_power_cut_loses_under_a_minute():
    board = virtual(puzzle=CLOCK, leds={"height": 2})
    for seconds in 54, 57, 109:
        board.wait(seconds)
        before = int(board.send("status")["move"])
        board.link.power_cycle()
        assert before - 56 <= int(board.send("status")["move"]) <= before
    assert int(board.send("status")["move"]) >= 110


def test_a_slow_clock_keeps_its_part_of_a_move():
    board = virtual(puzzle=CLOCK | {"move_ms": 100_000}, leds={"height": 2})
    for _ in range(2):
        board.wait(56)
        board.link.power_cycle()
    assert board.send("status")["move"] == "1"


def test_visitors_do_not_disturb_the_clock():
    board = virtual(puzzle=CLOCK | {"idle_s": 2}, leds={"height": 2})
    for command in "seek 123456", "new 3", "pace 50", "play", "pause":
        board.send(command)
        board.wait(1)
    board.wait(300.5)
    assert facts(board, "mode", "disks", "move", "move_ms") == ("clock", "64", "305", "1000")


def test_steering_the_clock_and_a_huge_game_leave_nothing_behind():
    board = virtual(puzzle={"disks": 7})
    for command in "clock 0 1000 60000", "pause", "play 20", "mode show":
        board.send(command)
    board.wait(1.1)
    board.link.power_cycle()
    assert facts(board, "disks", "move_ms") == ("7", "1000")
    board.send("press A")
    assert facts(board, "mode", "disks") == ("play", "7")


def test_a_changed_key_wins_and_the_rest_is_kept():
    board = virtual()
    for command in "new 6 A B", "seek 49", "pace 250", "pause":
        board.send(command)
    board.wait(1.1)
    reflash(board, leds={"height": 8})
    assert facts(board, "move", "to", "move_ms", "state") == ("49", "B", "250", "running")
    reflash(board, puzzle={"move_ms": 700})
    assert facts(board, "move", "move_ms") == ("49", "700")
    reflash(board, puzzle={"disks": 4})
    assert facts(board, "move", "disks") == ("0", "4")


def test_the_clock_survives_other_configs():
    board = virtual(puzzle=CLOCK)
    board.send("clock 0 1000000 1000")
    board.wait(1.1)
    reflash(board, puzzle={"disks": 3})
    board.send("step")
    board.wait(1.1)
    reflash(board, puzzle=CLOCK | {"move_ms": 5000})
    assert facts(board, "mode", "disks", "move", "move_ms") == ("clock", "64", "1000002", "1000")


@pytest.mark.parametrize(
    "configs",
    [
        [{"puzzle": CLOCK}],
        [{"puzzle": CLOCK | {"disks": 6}}, {"puzzle": CLOCK | {"disks": 64}}],
        [{"servos": calibration()}, {"puzzle": {"mode": "play"}}, {"puzzle": CLOCK}],
    ],
)
def test_no_config_changes_a_clock(configs):
    board = virtual(leds={"height": 2})
    board.send(f"clock 0 {122_163_201 * 60} 60000")
    for sections in configs:
        board.link.device.saver.save()
        reflash(board, **sections)
    assert facts(board, "mode", "disks", "move", "move_ms") == ("clock", "64", "122163201", "60000")


def test_setting_a_clock_gives_it_the_configured_size():
    board = virtual(puzzle=CLOCK)
    board.link.device.saver.save()
    reflash(board, puzzle=CLOCK | {"disks": 20})
    board.send("clock 0 9 1000")
    assert facts(board, "disks", "move") == ("20", "9")


def test_format_1_opens_whole():
    board = virtual()
    board.link.flash_files[SLOTS[0]] = FORMAT_1
    board.link.power_cycle()
    assert facts(board, "move", "position", "to", "move_ms") == ("49", "CAAABB", "B", "250")
    board.link.device.saver.save()
    assert board.link.flash_files[SLOTS[0]][4] == 2, "it is written back in today's format"
    board.link.power_cycle()
    assert facts(board, "move", "position", "to", "move_ms") == ("49", "CAAABB", "B", "250")
    board.send("mode clock")
    assert facts(board, "move", "ends_year") == ("1000000", "584554051223")


def test_a_clock_of_format_1_goes_on_from_its_count_with_a_clock_module():
    board = virtual(clock={"rtc_pins": [8, 9]})
    board.link.flash_files[SLOTS[0]] = FORMAT_1
    board.power_cycle()
    board.send("mode clock")
    assert facts(board, "move", "rtc") == ("1000000", "ok")
    board.wait(1.1)
    board.power_cycle(off_s=86_400)
    assert board.status().move - 1_086_400 in (0, 1, 2)


def format_1(**changes):
    """The sample, with bytes changed at the offsets of docs/saved-format.md."""
    data = bytearray(FORMAT_1[:-4])
    for offset, new in changes.values():
        data[offset : offset + len(new)] = new
    return bytes(data) + crc32(data).to_bytes(4, "little")


@pytest.mark.parametrize(("state", "servos"), [(0, "unsure"), (1, "stopped"), (2, "unsure")])
def test_format_1_keeps_what_the_arm_knew(state, servos):
    board = virtual(servos=calibration())
    arm = bytes([state]) + struct.pack("<HHH", 1111, 1900, 1700)
    board.link.flash_files[SLOTS[0]] = format_1(
        arm=(17, arm), disks=(32, b"\5"), made=(50, b"\x09"), move_ms=(58, b"\xff\xff")
    )
    board.link.power_cycle()
    assert facts(board, "servos", "move") == (servos, "9" if state else "0")
    assert board.link.device.director.mover.axes[0].width_us == 1111


def test_format_1_keeps_the_home_and_forgets_a_visitors_size():
    board = virtual()
    board.link.flash_files[SLOTS[0]] = format_1(home_and_game=(15, b"\2\2"))
    board.link.power_cycle()
    assert facts(board, "mode", "move") == ("clock", "1000000")
    board.send("press A")
    assert facts(board, "mode", "disks") == ("play", "5")


def test_any_damage_is_reported_and_kept_aside():
    board = virtual(puzzle={"move_ms": 60_000})
    for move in 5, 9:
        board.send(f"seek {move}")
        board.wait(1.1)
    saved = dict(board.link.flash_files)
    newest = saved[SLOTS[0]]
    flipped = [
        newest[:at] + bytes([newest[at] ^ 4]) + newest[at + 1 :] for at in range(len(newest))
    ]
    for damaged in [*flipped, newest[:40], b"?"]:
        board.link.flash_files.clear()
        board.link.flash_files.update(saved | {SLOTS[0]: damaged})
        board.link.power_cycle()
        assert board.send("status")["move"] == "5"
        assert board.link.flash_files["hanoi_state/damaged-1.bin"] == damaged
        assert "a.bin fails its checksum" in board.send("faults").notes[0]


def test_a_full_flash_is_reported_and_the_show_goes_on(monkeypatch):
    board = virtual(leds={"height": 2})

    def full(name, data):
        raise OSError(28)

    monkeypatch.setattr(board.link.files, "write", full)
    board.wait(115)
    assert len(board.send("faults").notes) == 1
    assert board.send("status")["state"] == "running"


def test_a_cut_at_every_program_and_erase_leaves_a_good_record():
    files = LittleFiles()
    device = virtual(files, puzzle=CLOCK).link.device
    chip = bytearray(files.flash.buffer)
    random.seed(4)
    cuts = 0
    for save in range(1, 1001):
        device.director.home.table.step(1)
        files.flash.log = []
        device.saver.save()
        for address, data in files.flash.log:
            half, old = len(data) // 2, chip[address : address + len(data)]
            some = random.randrange(len(data))
            weak = bytes(a | b for a, b in zip(data[:256], random.randbytes(256), strict=True))
            for torn in old, data[:some] + old[some:], old[:half] + data[half:], weak + old[256:]:
                chip[address : address + len(data)] = torn
                survivor = LittleFiles(bytearray(chip))
                faults = Faults(survivor)
                record = Slots(survivor, faults).load()
                assert "main.py" in survivor.system.listdir()
                assert (from_count(record.sections[b"C"][-8:]) if record else 0) in (save - 1, save)
                assert "faults.txt" not in survivor.names()
                cuts += 1
            chip[address : address + len(data)] = data
    assert chip == files.flash.buffer
    assert cuts > 4000


@pytest.mark.parametrize(
    ("pestering", "most_saves"), [(False, 11), (True, 20 + 600_000 // SAVE_COST_MS)]
)
def test_saves_are_bounded_at_any_pace(monkeypatch, pestering, most_saves):
    board, saves = virtual(puzzle={"disks": 64, "move_ms": 20}, leds={"height": 2}), []
    monkeypatch.setattr(board.link.files, "write", lambda name, data: saves.append(name))
    device = board.link.device
    for now_ms in range(0, 600_000, 250):
        if pestering:
            device.saver.save_soon()
        device.frame(now_ms)
    assert most_saves - 2 <= len(saves) <= most_saves


@pytest.mark.parametrize(
    ("place", "command"),
    [
        ("core.director.Director.advance", b""),
        ("core.director.Director.report", b"status\n"),
        ("commands.session.load_topic", b"step\n"),
        ("commands.session._line", b"brightness 50\n"),
    ],
)
def test_ctrl_c_in_a_frame_or_around_a_command_loses_no_progress(monkeypatch, place, command):
    def interrupt(*_):
        raise KeyboardInterrupt

    board = virtual(puzzle={"mode": "clock"})
    board.wait(30.5)
    with monkeypatch.context() as patch:
        patch.setattr(f"hanoi_firmware.{place}", interrupt)
        board.link.write(command)
        with pytest.raises(KeyboardInterrupt):
            board.wait(1)
    board.link.device.save_on_exit()
    board.power_cycle()
    assert board.status().move == 30
