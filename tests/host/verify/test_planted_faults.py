"""Faults planted in the path that lights the LEDs and drives the arm, and what each check says."""

import json
import random
from contextlib import suppress
from itertools import count

import pytest
from pydantic import ValidationError

from hanoi.board.client import Board
from hanoi.errors import GapError, HanoiError, InputError, LinkError, RefusedError
from hanoi.verify.live import LiveCheck
from hanoi.verify.stages import verify_after_flashing
from hanoi.verify.verdict import Tally
from hanoi_firmware.core import RefusalError
from hanoi_firmware.core.moves import reverse_of
from hanoi_firmware.core.solver import Solver
from hanoi_firmware.core.table import Table
from hanoi_firmware.lights.display import Display
from hanoi_firmware.lights.packer import Packer
from hanoi_firmware.lights.towers import Towers
from hanoi_firmware.modes.sleep import Sleep
from hanoi_firmware.motion.axis import Axis
from hanoi_firmware.protocol.announcer import Announcer
from hanoi_firmware.protocol.outbox import Outbox
from hanoi_firmware.saving.slots import Slots
from hanoi_firmware.selftest.rehearsal import Rehearsal
from hanoi_firmware.sound import Sound
from support.arm import calibration
from support.boards import run, virtual
from support.links import FaultyLink
from support.pictures import any_leds


def two_moves_a_step(step, solver):
    step(solver)
    return step(solver)


def two_steps_a_beat(step, table, leg_ms):
    step(table, leg_ms)
    return step(table, leg_ms)


def illegal_move(step, solver):
    move = step(solver)
    if move >> 4 == 1:
        solver.pegs[1] = solver.pegs[0]
    return move


def announced_backwards(put_move, announcer, move):
    put_move(announcer, reverse_of(move))


def jump_to_the_end(step, table, leg_ms):
    return table.seek(table.total) if table.made()[0] == 2 else step(table, leg_ms)


def on_the_wrong_peg(centred, towers, peg, width):
    return centred(towers, min(peg, 1), width)


def towers_swapped(pack, packer, pixels, level):
    total = pack(packer, pixels, level)
    packer.wires[1][:], packer.wires[2][:] = bytes(packer.wires[2]), bytes(packer.wires[1])
    return total


def nothing_drawn(draw_stacks, towers, scene):
    towers.canvas.clear()


def frozen(update, display, scene, elapsed_ms):
    if not any(scene.pegs[: scene.disks]):
        update(display, scene, elapsed_ms)


def always_dark(dark, sleep):
    return True


def over_the_limit(pack, packer, pixels, level):
    pack(packer, pixels, 255)
    return 0


# What is wrapped, by what, and the stage and move that are to be blamed.
FAULTS = [
    (Solver, "step", two_moves_a_step, "solver", 1),
    (Table, "step", two_steps_a_beat, "event|picture", None),
    (Solver, "step", illegal_move, "solver", 2),
    (Announcer, "_put_move", announced_backwards, "event", 1),
    (Table, "step", jump_to_the_end, "solver", 3),
    (Towers, "centred", on_the_wrong_peg, "picture", 1),
    (Packer, "pack", towers_swapped, "picture", 1),
    (Towers, "draw_stacks", nothing_drawn, "picture", 0),
    (Display, "update", frozen, "picture", 1),
    (Packer, "pack", over_the_limit, "picture", 0),
    (Sleep, "dark", always_dark, "picture", 0),
]


def wrap(monkeypatch, owner, name, fault):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: fault(original, *arguments))


@pytest.mark.parametrize(("owner", "name", "fault", "stage", "move"), FAULTS)
def test_every_check_catches_a_planted_fault(monkeypatch, owner, name, fault, stage, move):
    wrap(monkeypatch, owner, name, fault)
    for options in ["--disks", 4], ["--live"]:
        result = run("verify", "--port", "virtual", "--json", *options)
        failure = json.loads(result.stdout)["failure"]
        assert (result.exit_code, failure["stage"] in stage) == (1, True)
        assert move in (None, failure["move"])
    assert json.loads(result.stdout)["rehearsed"]["frames"] == 0, "--live saw it for itself"
    for command in ["flash"], ["watch", "--once", "--disks", 20, "--move-ms", 200]:
        result = run(*command, "--port", "virtual")
        assert (result.exit_code, "Wrong at move" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "spoil", [lambda line: b"", lambda line: line.replace(b"B", b"C"), lambda line: line * 2]
)
def test_an_event_that_the_outbox_spoils_is_caught(monkeypatch, spoil):
    def at_move_15(put_event, outbox, line, length):
        line = spoil(line[:length]) if b"move 15" in line else line[:length]
        put_event(outbox, line, len(line))

    wrap(monkeypatch, Outbox, "put_event", at_move_15)
    wrong = virtual().verify(3).wrong
    assert (wrong.stage, wrong.number) == ("event", 15)


def test_sound_firmware_passes_with_any_leds():
    chance, boards = random.Random(10), 0
    while boards < 25:
        with suppress(ValidationError, InputError):
            board = virtual(leds=any_leds(chance), puzzle={"disks": chance.randint(1, 12)})
            boards += 1
            assert board.verify(chance.randint(1, 64), count=9).wrong is None
            assert board.verify_live(1).wrong is None


@pytest.mark.parametrize("height", [2, 3])
def test_the_shortest_towers_pass(height):
    assert virtual(leds={"height": height}).verify(3).ok


@pytest.mark.parametrize("started_s_ago", [0, 1.2, 5.1, 5.5, 5.9])
def test_a_real_display_that_is_frozen_is_caught_at_any_moment(started_s_ago):
    board = virtual()
    board.link.device.display.update = lambda scene, elapsed_ms: None
    board.wait(started_s_ago)
    assert board.verify(3).wrong.stage == "picture"


def test_a_board_with_no_room_for_two_journals_passes(monkeypatch):
    def unless_there_is_a_journal(make, rehearsal, *arguments):
        if board.link.device.channel.jobs.use("journal"):
            raise MemoryError
        make(rehearsal, *arguments)

    wrap(monkeypatch, Rehearsal, "__init__", unless_there_is_a_journal)
    board = virtual()
    verdict = board.verify(3)
    assert (verdict.ok, verdict.rehearsed.moves > 16, verdict.live.frames > 0) == (True, True, True)


def test_an_act_that_the_board_ends_for_lack_of_memory_is_tried_again(monkeypatch):
    usual, calls = virtual().verify(3).rehearsed, count()

    def ended_once(send, rehearsal, tag, offset):
        if next(calls) == 2:
            raise RefusalError("no rehearsal is running")
        send(rehearsal, tag, offset)

    wrap(monkeypatch, Rehearsal, "send_journal_later", ended_once)
    assert virtual().verify(3).rehearsed == usual


def appended(write, files, name, data):
    write(files, name, (files.read(name) if name in files.names() else b"") + data)


def sequence_forgotten(load, slots):
    record = load(slots)
    slots._sequence = 0
    return record


def too_fast(glide, axis, to_us, speed_us_per_s, *rest):
    glide(axis, to_us, speed_us_per_s * 5 // 4, *rest)


@pytest.mark.parametrize(
    ("owner", "name", "fault", "reason"),
    [
        ("files", "write", appended, "no good record"),
        (Slots, "load", sequence_forgotten, "after a restart would be lost"),
        (Axis, "glide", too_fast, "speed limit"),
        (Axis, "release", lambda *_: None, "limp"),
        (Sound, "advance", lambda advance, it, ms, mute: advance(it, 9 * ms, mute), "tune"),
    ],
)
def test_flash_catches_what_a_slow_show_would_hide(monkeypatch, owner, name, fault, reason):
    board = virtual(puzzle={"move_ms": 60_000}, servos={"kind": "pointer"}, sound={"pin": 15})
    board.hello()
    if owner == "files":
        owner = type(board.link.device.parts.hardware.files)
    wrap(monkeypatch, owner, name, fault)
    assert reason in verify_after_flashing(board.exchange, board.info).wrong.reason


def test_a_celebration_of_the_wrong_length_is_caught(monkeypatch):
    for length_ms in 1000, 4000:
        monkeypatch.setattr("hanoi_firmware.modes.show.CELEBRATION_MS", length_ms)
        assert "celebration" in virtual().verify(3).wrong.reason


@pytest.mark.parametrize(("disks", "move_ms"), [(1, 5), (2, 100), (5, 700), (3, 8000)])
@pytest.mark.parametrize("speed_us_per_s", [100, 10_000])
def test_a_sound_pointer_and_buzzer_pass_at_any_pace(disks, move_ms, speed_us_per_s):
    servos = {"kind": "pointer", "speed_us_per_s": speed_us_per_s}
    board = virtual(puzzle={"disks": disks, "move_ms": move_ms}, servos=servos, sound={"pin": 15})
    board.hello()
    assert verify_after_flashing(board.exchange, board.info).wrong is None
    assert board.verify_live(3).wrong is None


def test_flash_sees_a_real_disk_land():
    assert "Real outputs: 1 move, 1 event, 2 LED pictures" in run("flash", "-p", "virtual").stdout


def test_a_real_show_that_never_starts_is_wrong():
    board = virtual()
    board.link.device.director.advance = lambda elapsed_ms: None
    assert board.verify(3).wrong.reason == "the show runs too slowly"


@pytest.mark.parametrize("commands", [["play 4", "press A"], ["mode clock"], ["off"]])
def test_verify_disturbs_nothing(commands):
    board, twin = (virtual(puzzle={"move_ms": 100}) for _ in range(2))
    for command in commands:
        board.send(command)
        twin.send(command)
    board.wait(0.5)
    assert board.verify(8).ok
    twin.wait(board.link.now_s() - twin.link.now_s())
    for name in "mode", "state", "held", "power", "disks":
        assert getattr(board.status(), name) == getattr(twin.status(), name)
    assert board.status().move == pytest.approx(twin.status().move, abs=1)
    assert board.link.device.channel.jobs.running == []


def test_live_follows_one_solution_from_anywhere():
    board = virtual(puzzle={"disks": 3, "move_ms": 300})
    board.seek(5)
    verdict = board.verify_live()
    assert (verdict.ok, verdict.moves, verdict.live.events) == (True, 7, 8)
    assert verdict.live.pictures >= 7


def test_live_gives_no_verdict_on_what_it_missed():
    board = virtual(puzzle={"disks": 30, "move_ms": 1})
    with pytest.raises(GapError, match="went unseen"):
        board.verify_live(10_000, on_moves=lambda _: board.link.run_unread(1))
    with pytest.raises(GapError, match="restarted"):
        board.verify_live(10_000, on_moves=lambda _: board.link.power_cycle())
    board.pause()
    with pytest.raises(HanoiError, match="paused"):
        board.verify_live(1)


def test_live_fills_the_gaps_of_a_faulty_link():
    link, outcomes = virtual(puzzle={"disks": 9, "move_ms": 400}).link, []
    for seed in range(12):
        try:
            outcomes.append(Board(FaultyLink(link, seed, 0.1), 0.8).verify_live(5).ok)
        except LinkError:
            outcomes.append(None)
    assert False not in outcomes
    assert outcomes.count(True) >= 8


def test_live_holds_a_game_to_the_rules(monkeypatch):
    def follow(presses):
        board, pegs = virtual(), iter(presses)
        board.play(2)

        def press_next(_):
            if peg := next(pegs, None):
                board.press(peg)

        return board.verify_live(on_moves=press_next)

    assert follow("ACCBACBC").moves == 4
    monkeypatch.setattr(Table, "allows", lambda table, move: True)
    assert follow("ACAC").wrong.reason == "it puts disk 2 on the smaller disk 1"


def arm_board():
    board = virtual(puzzle={"disks": 3}, servos=calibration())
    board.send("confirm")
    return board


def test_live_holds_the_arm_to_its_calibration():
    verdict = arm_board().verify_live()
    assert (verdict.ok, verdict.live.arm_moves) == (True, 7)


@pytest.mark.parametrize(
    ("key", "index", "move"),
    [("pegs_us", 1, 2), ("levels_us", 1, 2), ("levels_us", 0, 1), ("grip_closed_us", None, 1)]
    + [("clear_us", None, 1), ("grip_open_us", None, 1)],
)
@pytest.mark.parametrize("error_us", [-20, 20])
def test_a_pulse_off_its_calibration_is_caught(monkeypatch, key, index, move, error_us):
    taught_us = calibration()[key] if index is None else calibration()[key][index]

    def astray(glide, axis, to_us, *rest):
        glide(axis, to_us + error_us * (to_us == taught_us), *rest)

    wrap(monkeypatch, Axis, "glide", astray)
    wrong = arm_board().verify_live().wrong
    assert (wrong.stage, wrong.number) == ("arm", move)


def test_a_swing_far_past_the_outer_stack_is_caught(monkeypatch):
    monkeypatch.setattr("hanoi_firmware.motion.path.approach_from_us", lambda *_: 2000)
    wrong = arm_board().verify_live().wrong
    assert (wrong.stage, wrong.number, "past the outer" in wrong.reason) == ("arm", 1, True)


COMMANDS = ["run", "pause", "step", "back", "seek 3", "pace 150", "new 2", "new 18", "play 2"]
COMMANDS += ["deal 3", "undo", "hint", "leave", "mode clock", "mode show", "mode play", "confirm"]
COMMANDS += [
    "test A red",
    "test off",
    "brightness 70",
    "palette ocean",
    "off",
    "on",
    "stop",
    "sleep",
]


@pytest.mark.parametrize(
    "sections",
    [
        {},
        {"leds": {"layout": "matrix", "width": 16, "height": 8}, "servos": {"kind": "pointer"}},
        {"servos": calibration()},
    ],
)
def test_nothing_that_people_do_is_called_wrong(sections):
    pick = random.Random(1)
    board = virtual(puzzle={"disks": 2, "idle_s": 3, "move_ms": 300}, **sections)
    tally = Tally()
    live = LiveCheck(board.exchange, board.exchange.config(), tally)
    for _ in range(500):
        try:
            if pick.random() < 0.3:
                board.send(pick.choice(COMMANDS))
            elif pick.random() < 0.7:
                board.press(
                    *pick.choice(["A", "B", "C"] * 4 + ["AC"]),
                    seconds=pick.choice([0.05] * 5 + [0.8]),
                )
        except RefusedError:
            pass
        for _ in range(pick.choice([1, 1, 1, 3, 12])):
            board.wait(0.25)
            try:
                live.catch_up()
            except GapError as gap:
                assert "arm was stopped" in str(gap)  # noqa: PT017
                live = LiveCheck(board.exchange, board.exchange.config(), tally)
    assert min(tally.moves, tally.pictures) > 20


@pytest.mark.parametrize(
    "arguments",
    [["--disks", 99], ["--disks", 3, "--start", 9], ["--live", "--disks", 3], ["--disks", 3]],
)
def test_no_verdict_is_json_too_even_after_a_crash(monkeypatch, arguments):
    monkeypatch.setattr(Solver, "seek", lambda *_: 1 // 0)
    result = run("verify", "--port", "virtual", "--json", *arguments)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], list(report)) == (2, False, ["ok", "error"])
    assert report["error"] in result.stderr
    assert "Traceback" not in result.stderr
