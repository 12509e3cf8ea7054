import random
from types import SimpleNamespace

import pytest

from hanoi.protocol.status import Status
from hanoi.verify.running import check_status
from hanoi_firmware.core.events import WON
from support.arm import calibration
from support.boards import heard, position_shown, towers_of, virtual
from support.search import neighbours


def press(board, pegs, held_s=0.1):
    for peg in pegs:
        board.link.buttons.closed |= 1 << "ABC".index(peg)
        board.wait(held_s)
        board.link.buttons.closed &= ~(1 << "ABC".index(peg))
        board.wait(0.1)


def facts(board, *keys):
    status = board.send("status")
    return tuple(status[key] for key in keys)


def test_the_first_press_only_starts_a_game():
    board = virtual()
    board.wait(3.5)
    press(board, "A")
    assert facts(board, "mode", "position", "held") == ("play", "AAAAA", "none")


def test_cancel_refusal_and_undo():
    board = virtual(puzzle={"mode": "play", "disks": 3})
    press(board, "B" + "AA" + "AB" + "AB")
    assert facts(board, "position", "held", "move") == ("BAA", "A", "1")
    press(board, "C")
    assert facts(board, "position", "move", "left") == ("BCA", "2", "7")
    press(board, "AAA", held_s=0.9)
    assert facts(board, "position", "move") == ("AAA", "0")


def test_choosing_the_number_of_disks_and_a_scramble():
    board = virtual(puzzle={"mode": "play"}, leds={"height": 36, "max_ma": 500})
    press(board, "C", held_s=0.9)
    press(board, "CCCA")
    board.wait(0.1)
    assert facts(board, "state", "disks") == ("choosing", "7")
    press(board, "B")
    assert facts(board, "state", "position") == ("playing", "A" * 7)
    dealt = set()
    for _ in range(5):
        press(board, "CB", held_s=0.9)
        dealt.add(facts(board, "position")[0])
    assert len(dealt) > 2
    assert all(len(position) == 7 and position[-1] != "C" for position in dealt)


def test_an_abandoned_game_is_finished_the_shortest_way():
    board = virtual(puzzle={"disks": 3, "idle_s": 5})
    press(board, "A" + "ABAC" + "B")
    events = heard(board)
    board.wait(9.3)
    assert [event.split()[-1] for event in events] == (
        ["1:B->A", "2:C->B", "1:A->B", "3:A->C", "1:B->A", "2:B->C", "1:A->C"]
    )
    board.wait(0.6)
    assert facts(board, "mode", "state") == ("show", "running")


def test_an_untouched_game_waits_in_play_mode():
    board = virtual(puzzle={"mode": "play", "idle_s": 2})
    board.wait(10)
    assert position_shown(towers_of(board.link.strips.wires), 5) == "AAAAA"


@pytest.mark.parametrize("from_power_on", [True, False])
def test_a_stuck_button_blocks_nothing(from_power_on):
    board = virtual(puzzle={"disks": 2, "idle_s": 2})
    board.link.buttons.closed = 0b010
    if from_power_on:
        board.link.power_cycle()
    board.wait(6)
    assert facts(board, "mode") == ("show",)
    press(board, "A" + "AC")
    assert facts(board, "mode", "position") == ("play", "CA")


def test_a_glitch_is_not_a_press():
    board = virtual()
    for _ in range(20):
        press(board, "A", held_s=0.01)
    assert facts(board, "mode") == ("show",)


@pytest.mark.parametrize("held_s", [0.75, 3])
def test_with_a_disk_in_hand_a_slow_press_is_a_drop(held_s):
    board = virtual(puzzle={"mode": "play"})
    press(board, "ABA")
    press(board, "C", held_s)
    assert facts(board, "state", "position", "move") == ("playing", "BCAAA", "2")


def test_extra_presses_do_not_cancel_the_win():
    board = virtual(puzzle={"disks": 3})
    board.send("play 1")
    press(board, "AC" + "CAB")
    press(board, "CA", held_s=0.9)
    assert facts(board, "state", "position") == ("won", "C")
    board.wait(4.5)
    assert facts(board, "mode", "state", "position") == ("play", "playing", "A")


@pytest.mark.parametrize("helps", [False, True])
def test_a_game_that_the_board_helped_with_is_not_perfect(helps):
    board, scores = virtual(puzzle={"mode": "play", "disks": 2, "idle_s": 2}), []
    listener = SimpleNamespace(on_event=lambda kind, value: kind == WON and scores.append(value))
    board.link.device.director.events.listeners.append(listener)
    press(board, "AB")
    board.wait(2.6) if helps else press(board, "AC")
    press(board, "BC")
    board.wait(1)
    assert (facts(board, "helped"), scores) == ((str(int(helps)),), [170 if helps else 256])


@pytest.mark.parametrize(
    ("commands", "helped", "took_over", "scores"),
    [
        (["play 2"], 0, 0, "1 2:3"),
        (["play 2", "hint", "hint"], 1, 0, "0 none"),
        (["new 2", "step", "play BA C"], 0, 1, "0 none"),
        (["new 2", "pause", "play AA C"], 0, 0, "1 2:3"),  # the show had made no move
        (["new 2", "play BA C"], 0, 0, "1 none"),  # a puzzle of the player's own
    ],
)
def test_a_hint_or_taking_over_from_the_show_rules_out_perfect_and_best(
    commands, helped, took_over, scores
):
    board = virtual()
    for command in commands:
        board.send(command)
    while move := board.status().next:
        press(board, move.source + move.target)
    board.wait(0.5)
    status, kept = board.status(), board.send("scores")
    assert (status.helped, status.took_over, status.perfect) == (helped, took_over, int(scores[0]))
    assert (kept["wins"], f"{kept['perfect']} {kept['best']}"[: len(scores)]) == ("1", scores)


def test_a_paused_game_stops_its_timer_and_stay_keeps_it():
    board = virtual(puzzle={"idle_s": 2})
    press(board, "A" + "AB")
    board.send("pause")
    before = board.send("status")
    for _ in range(5):
        board.wait(1.5)
        board.send("stay")
    assert board.send("status") == before
    assert before["state"] == "paused"


COMMANDS = (
    [
        "run",
        "pause",
        "step",
        "back",
        "play",
        "deal",
        "undo",
        "hint",
        "stop",
        "release",
        "status",
        "confirm",
        "faults",
    ]
    + ["new {n}", "new {position}", "play {position}", "deal {n}", "seek {k}", "pace {k}"]
    + ["mode show", "mode play", "mode clock", "clock 0 {k} 50", "press {peg}", "test off"]
    + ["confirm {position}", "jog lift 1500", "new {n} {peg} {peg}", "stream 0 9 4", "events on"]
)


@pytest.mark.parametrize(
    ("servos", "inputs"), [({}, 100_000), ({"kind": "pointer"}, 10_000), (calibration(), 30_000)]
)
def test_random_input_never_breaks_the_rules(servos, inputs):
    random.seed(1)
    board = virtual(puzzle={"idle_s": 2, "move_ms": 100}, leds={"height": 2}, servos=servos)
    link, device = board.link, board.link.device
    now_ms, states = 0, set()
    for index in range(inputs):
        kind = random.random()
        if kind < 0.1:
            command = random.choice(COMMANDS).format(
                n=random.choice([0, 1, 2, 3, 5, 64, 65]),
                k=random.choice([0, 1, 7, 30, 500, 2**40]),
                peg=random.choice("ABCD"),
                position="".join(random.choices("ABC", k=random.randint(1, 6))),
            )
            link.write(f"\x15{command}\n".encode())
        elif kind < 0.2:
            link.write(random.randbytes(random.randint(1, 8)))
        else:
            link.buttons.closed = random.choice([0, 0, 0, 0, 1, 2, 4, 5])
        while device.serve():
            link.port.outgoing.clear()
        game = device.director.mode("play")
        for elapsed_ms in 16, 16, random.choice([16, 16, 16, 800, 2500]):
            table = game.table
            before, moves, minimum = (
                bytes(table.pegs[: table.disks]),
                game.card.moves,
                bytes(game.card.minimum),
            )
            now_ms += elapsed_ms
            device.frame(now_ms)
            if game.card.moves == moves + 1 and game.card.minimum == minimum:
                old, new = (
                    "".join("ABC"[p] for p in pegs) for pegs in (before, table.pegs[: len(before)])
                )
                assert new in neighbours(old, table.rules.name)
        widths_us = link.pulses.widths_us
        assert all(width == 0 or 1000 <= width <= 2000 for width in widths_us)
        if index % 20 == 0:
            status = {key: str(value) for key, value in device.parts.report()}
            check_status(Status.read(status))
            states.add(status["state"])
    assert states >= {"running", "paused", "playing"}
