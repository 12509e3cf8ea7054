"""The show, the game, the menu, the arm and the saved record, under cyclic and adjacent rules."""

import pytest

import hanoi
from hanoi.errors import RefusedError
from hanoi_firmware.core import scene as scenes
from support.arm import ArmModel, calibration, drive, pulses_over
from support.boards import config, heard, virtual

RESTRICTED = ["cyclic", "adjacent"]
# Written by 0.2.0: a clock at move 1, `new CABCA B`, `seek 9`, and a perfect game of two disks.
RELEASED_RECORD = bytes.fromhex(
    "484e4f490203000000432b000000000000000080ee3600f08615000040020000000000000000000000000000"
    "00000100000000000000440973686f772073686f7747110100000001000000010000000203000e00532805e8"
    "03000080ee3600da0b0000000501920000000000000000000000000000000900000000000000153d231f"
)


def facts(board, *keys):
    status = board.send("status")
    return " ".join(status[key] for key in keys)


def tap(board, pegs, wait_s=0.0):
    for peg in pegs.replace(" ", ""):
        board.send(f"press {peg}")
    board.wait(wait_s)


def scene_of(board):
    return board.link.device.director.mover.scene


def restart(board, **sections):
    board.link.device.saver.save()
    board.link.flash_files["hanoi.json"] = config(**sections).for_board()
    board.link.power_cycle()


@pytest.mark.parametrize("rules", RESTRICTED)
def test_the_show_solves_and_starts_again(rules):
    board = virtual(puzzle={"disks": 2, "rules": rules, "move_ms": 200})
    lines = heard(board)
    board.wait(7)
    moves = [f"move {n} {move}" for n, move in enumerate(hanoi.solve(2, rules=rules), 1)]
    assert list(lines)[: 2 * len(moves) + 1] == [*moves, "solved", *moves]


@pytest.mark.parametrize(
    ("rules", "held"), [("classic", 0b110), ("cyclic", 0b010), ("adjacent", 0b010)]
)
def test_a_held_disk_is_shown_only_where_it_may_go(rules, held):
    board = virtual(puzzle={"mode": "play", "rules": rules})
    tap(board, "A", 0.5)
    assert (scene_of(board).effect, scene_of(board).effect_value) == (scenes.HELD, held)


@pytest.mark.parametrize("rules", RESTRICTED)
def test_the_rules_refuse_in_another_way_than_a_smaller_disk_does(rules):
    board = virtual(puzzle={"mode": "play", "rules": rules})
    tap(board, "AC")
    assert (scene_of(board).effect, facts(board, "move", "held")) == (scenes.FORBIDDEN, "0 A")
    tap(board, "B AB")
    assert (scene_of(board).effect, facts(board, "move", "held")) == (scenes.TOO_BIG, "1 A")


def test_an_undo_may_go_against_the_circle():
    board = virtual(puzzle={"mode": "play", "rules": "cyclic"})
    tap(board, "AB")
    board.undo()
    assert facts(board, "position", "move", "left") == "AAAAA 0 163"


def test_a_tower_that_has_to_pass_the_middle_peg_is_not_called_wrong():
    board = virtual(puzzle={"mode": "play", "rules": "adjacent", "disks": 1})
    tap(board, "AB", 1)
    assert scene_of(board).effect == scenes.NO_EFFECT


def test_each_set_of_rules_has_its_own_best_scores():
    board = virtual()
    for rules in "classic", "cyclic", "adjacent":
        board.send(f"play {rules} 2")
        for move in hanoi.solve(2, rules=rules):
            tap(board, move.source + move.target)
        board.wait(1)
        assert scene_of(board).effect == scenes.PERFECT_WIN
    restart(board)
    best = [board.send(f"scores {name}")["best"] for name in ("", "cyclic", "adjacent")]
    assert [game.rsplit(":", 1)[0] for game in best] == ["2:3", "2:7", "2:8"]


@pytest.mark.parametrize("rules", RESTRICTED)
def test_hints_solve_a_scramble(rules):
    board = virtual()
    board.send(f"deal {rules} 4")
    for move in hanoi.solve(position=board.status().position, rules=rules):
        assert board.hint() == move
        tap(board, move.source + move.target)
    assert board.status().position == "CCCC"


def test_the_owners_choice_lasts_until_the_config_names_other_rules():
    board = virtual(puzzle={"move_ms": 60_000})
    assert board.send("rules Adjacent")["rules"] == "adjacent"
    board.seek(100)
    board.send("rules adjacent")
    restart(board, puzzle={"move_ms": 60_000}, leds={"height": 9})
    assert facts(board, "rules", "move", "left") == "adjacent 100 142"
    restart(board, puzzle={"rules": "cyclic"})
    assert facts(board, "rules", "move", "left") == "cyclic 0 163"
    restart(board)
    board.play()
    assert facts(board, "rules", "left") == "classic 31"


def test_a_visitors_choice_lasts_for_the_visit():
    board = virtual(puzzle={"menu_rules": ["classic", "cyclic", "adjacent"], "idle_s": 5})
    board.press("B")
    for peg, rules in ("C", "classic"), ("C", "cyclic"), ("A", "classic"), ("A", "adjacent"):
        board.press(peg, seconds=0.8)
        assert facts(board, "state", "rules", "disks") == f"choosing {rules} 5"
    board.press("A")
    board.press("B")
    assert facts(board, "state", "rules", "left") == "playing adjacent 80"
    board.wait(6)
    board.press("B")
    assert facts(board, "state", "rules", "left") == "playing classic 31"


def test_the_clock_keeps_its_count_when_the_rules_change():
    board = virtual(puzzle={"mode": "clock"})
    board.send("clock 0 36000 3600000")
    board.send("rules cyclic")
    restart(board, puzzle={"mode": "clock", "rules": "adjacent"})
    assert facts(board, "rules", "disks", "move") == "classic 64 10"
    board.send("clock 0 36000 3600000")
    assert facts(board, "rules", "disks", "move") == "adjacent 40 10"


def test_the_limits_are_named():
    board = virtual(puzzle={"disks": 64})
    for command, reason in (
        ("new adjacent 41", "up to 40 disks"),
        ("deal cyclic 45", "up to 44 disks"),
        ("rules four-pegs", "three towers"),
        ("play four-pegs 3", "three towers"),
        ("rules circular", "classic, cyclic, adjacent"),
    ):
        with pytest.raises(RefusedError, match=reason):
            board.send(command)
    board.send("rules adjacent")
    assert facts(board, "disks", "left") == f"40 {3**40 - 1}"
    for puzzle, reason in (
        ({"rules": "Four-pegs"}, "three towers"),
        ({"rules": "cyclic", "disks": 45}, "44"),
    ):
        with pytest.raises(ValueError, match=reason):
            config(puzzle=puzzle)


def test_what_the_last_release_saved_opens_as_the_classic_puzzle():
    board = virtual()
    board.link.flash_files["hanoi_state/b.bin"] = RELEASED_RECORD
    board.link.power_cycle()
    assert facts(board, "rules", "position", "to", "move", "left") == "classic BBCCB B 9 12"
    assert (board.send("scores")["best"], board.send("scores cyclic")["best"]) == (
        "2:3:1400",
        "none",
    )
    board.send("mode clock")
    assert facts(board, "rules", "disks", "move") == "classic 64 1"


def test_the_arm_takes_new_rules_from_where_its_disks_stand():
    board = virtual(puzzle={"move_ms": 1, "disks": 2}, leds={"height": 4}, servos=calibration())
    model = ArmModel(disks=2)
    board.send("confirm")
    drive(board, model, 10, until=lambda: model.moves == 1)
    board.send("rules cyclic")
    lines = heard(board)
    drive(board, model, 60, until=lambda: "solved" in lines)
    assert model.position() == "CC"
    drive(board, model, 60, until=lambda: lines.count("solved") == 2)
    assert model.position() == "BB", "two pegs on is the same puzzle again"
    assert {line[-4:] for line in lines if "move" in line} == {"A->B", "B->C", "C->A"}


@pytest.mark.parametrize("commands", [["pause"], ["play", "pause"], ["off"], ["stop"]])
def test_new_rules_start_no_servo(commands):
    board = virtual(puzzle={"idle_s": 2}, leds={"height": 4}, servos={"kind": "pointer"})
    for command in commands:
        board.send(command)
    board.wait(2)
    board.send("rules adjacent")
    assert len({tuple(widths) for widths in pulses_over(board, 6) if any(widths)}) <= 1
    assert board.status().move == 0
