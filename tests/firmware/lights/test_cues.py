"""What the lights tell a player, judged from the bytes on the wires."""

import random

import pytest

from hanoi.verify.pixels import PictureReader, Wiring
from hanoi_firmware.core import scene as scenes
from hanoi_firmware.core.moves import NO_MOVE, pack_move
from hanoi_firmware.defaults import DEFAULTS
from hanoi_firmware.lights.effects import EFFECTS
from hanoi_firmware.lights.overlay import Overlay
from support.arm import STAFFED, calibration
from support.boards import config, virtual
from support.pictures import PANEL, SQUARE_8, SQUARE_16, STRIPS, Easel, any_leds

LAYOUTS = [STRIPS, SQUARE_8, SQUARE_16, PANEL]


def game(disks=3, leds=STRIPS, **puzzle):
    return virtual(puzzle={"mode": "play", "disks": disks, "idle_s": 600} | puzzle, leds=leds)


def tap(board, pegs, then_s=0.4):
    for peg in pegs.replace(" ", ""):
        board.press(peg)
        board.wait(then_s)


def scene_of(board):
    return board.link.device.director.current.scene


def coloured(strip):
    """The rows that are lit in a hue. Pegs, flags and pointers are grey."""
    return [row for row, rgb in enumerate(strip) if max(rgb) - min(rgb) > 3]


def test_the_show_invites_a_press_unless_it_is_told_not_to_or_has_no_buttons():
    def invitations(**sections):
        board, seen = virtual(**sections), 0
        for _ in range(40):
            board.wait(0.5)
            seen += all(min(strip[0]) > 8 for strip in board.leds())
        return seen

    assert 4 <= invitations() <= 6, "the foot of each tower is white for 3 s"
    assert invitations(puzzle={"invite_s": 0}) == invitations(buttons={"pins": []}) == 0


@pytest.mark.parametrize("command", ["play", "play BBBBB"])
def test_a_new_game_shows_the_tower_at_the_goal_and_leaves_a_flag(command):
    board = virtual()
    board.send(command)
    board.wait(1.5)
    assert coloured(board.leds()[2]) == list(range(15))
    board.wait(2)
    assert coloured(board.leds()[2]) == []
    assert [min(strip[15]) > 15 for strip in board.leds()] == [False, False, True]
    board.send("leave")
    board.wait(0.05)
    assert max(board.leds()[2][15]) < 3


def test_a_held_disk_shows_only_where_it_may_go():
    board = game(5)
    tap(board, "AC A")
    _, b, c = board.leds()
    assert (coloured(b), coloured(c)) == ([0, 1], [0]), "disk 2's ghost is on B, and not on disk 1"
    tap(board, "A")
    assert coloured(board.leds()[1]) == []


def test_a_refusal_picks_out_the_disk_in_the_way():
    board = game(5)
    tap(board, "AC AB CB A")
    tap(board, "B", then_s=0.85)
    a, b, _ = board.leds()
    assert min(b[2]) > 40, "disk 1 is white"
    assert max(map(max, a + b[:2])) < 5, "the other disks are all but dark"
    assert coloured(b[3:]) == [1, 2, 3], "disk 3 hangs just over it"


def test_a_second_refusal_turns_to_the_other_peg():
    board = game(5)
    tap(board, "AC AB A")
    tap(board, "B", then_s=0.7)
    tap(board, "C", then_s=0.85)
    assert min(board.leds()[2][0]) > 40


def test_a_tap_while_the_arm_is_moving_is_refused_in_light_and_sound():
    board = virtual(
        puzzle={"mode": "play"}, buttons=STAFFED, servos=calibration(), sound={"pin": 15}
    )
    board.send("confirm")
    tap(board, "AC")
    board.send("press B")
    board.wait(0.3)
    assert all(min(rgb) > 3 for rgb in board.leds()[1][:12]), "peg B glows white"
    assert board.link.buzzer.pitch_hz
    board.wait(4)
    assert (board.status().position, board.status().held) == ("CAAAA", None)


def test_a_hint_lights_the_disk_and_its_place():
    board = game(5)
    tap(board, "AC")
    board.send("hint")
    board.wait(1.18)
    a, b, c = board.leds()
    assert [row for row, rgb in enumerate(a) if max(rgb) > 40] == [12, 13]
    assert coloured(b) == [0, 1]
    assert max(c[0]) < 15


@pytest.mark.parametrize(
    ("moves", "nudged"), [("AC AB CB", True), ("AB BA", False), ("AC AB", False)]
)
def test_only_a_whole_tower_on_the_wrong_peg_gets_a_nudge(moves, nudged):
    board = game(2)
    tap(board, moves)
    board.wait(1)
    assert (len(coloured(board.leds()[2])) > 10) == nudged


def test_a_perfect_win_fills_the_strips_and_another_shows_how_close_it_was():
    def usual_height(moves):
        board, heights = game(1), []
        tap(board, moves)
        board.wait(2)
        for _ in range(9):
            board.wait(0.3)
            heights.append(next(row for row in range(17) if row not in coloured(board.leds()[0])))
        board.wait(2)
        assert board.status().position == "A"
        return sorted(heights)[4]

    assert [usual_height(moves) for moves in ("AB BC", "AB BA AB BC")] == [8, 4]
    board = game(1)
    tap(board, "AC", then_s=1)
    hues = {max(range(3), key=rgb.__getitem__) for rgb in board.leds()[0]}
    assert all(max(rgb) > 3 for strip in board.leds() for rgb in strip)
    assert len(hues) == 3, "a rainbow"


@pytest.mark.parametrize(
    ("leds", "menu_disks", "offered"),
    [
        (STRIPS, None, (1, 5)),
        (SQUARE_8, None, (1, 4)),
        (PANEL, None, (1, 8)),
        (PANEL, [3, 6], (3, 6)),
        (STRIPS, [4, 4], (4, 4)),
    ],
)
def test_the_menu_offers_what_the_leds_show_apart_or_the_owner_allows(leds, menu_disks, offered):
    board = game(3, leds, menu_disks=menu_disks)
    assert board.status().disks == max(3, offered[0])
    board.press("C", seconds=0.8)
    ends = []
    for button in "AC":
        tap(board, button * 8, then_s=0.05)
        ends.append(board.status().disks)
    assert tuple(ends) == offered


@pytest.mark.parametrize("leds", [*LAYOUTS, PANEL | {"max_ma": 330}, {"order": "GRBW"}])
def test_the_reader_passes_a_game_after_each_move(leds):
    board, chance = game(4, leds), random.Random(1)
    reader = PictureReader(config(leds=leds).leds.model_dump())
    for _ in range(12):
        tap(board, "".join(chance.sample("ABC", 2)), then_s=0.05)
        board.send("step")
        board.wait(0.8)
        assert scene_of(board).is_plain()
        reader.check(board.link.strips.wires, board.status().position)
        if board.status().left < 3:
            board.send("play")


@pytest.mark.parametrize("mode", ["show", "clock"])
def test_most_of_an_idle_show_is_not_covered(mode):
    board, covered = virtual(puzzle={"mode": mode}, leds=SQUARE_8), 0
    for _ in range(200):
        board.wait(1)
        covered += bool(scene_of(board).effect)
    assert 30 < covered < 90


def test_any_effect_can_be_drawn_over_any_scene_within_the_limit():
    chance = random.Random(1)
    for _ in range(40):
        easel = Easel(**any_leds(chance))
        easel.display.overlay = Overlay(easel.display.towers, DEFAULTS["words"])
        wiring = Wiring(easel.leds)
        for effect in EFFECTS:
            disks = chance.choice([1, 2, 5, chance.randint(1, 64)])
            scene = scenes.Scene(bytearray(chance.choices(range(3), k=disks)))
            move = pack_move(0, chance.randrange(3), scene.pegs[0])
            scene.show(disks, chance.choice([NO_MOVE, move]), chance.randrange(768))
            scene.mark(chance.randrange(-1, 3), chance.choice([0, 4_000_000]), 65_535)
            scene.count[:] = b"\xff" * 8
            scene.start_effect(effect, move if effect == scenes.HINT else chance.randrange(3), 3000)
            for _ in range(3):
                easel.display.update(scene, 0)
                assert sum(map(sum, easel.wires)) <= wiring.spare_light()
                scene.advance(chance.randrange(1500))
