"""Live settings, sleep and scores, judged at the pins of the virtual board."""

import pytest

from hanoi.errors import HanoiError
from hanoi_firmware import CONFIG_FILE
from support.arm import STAFFED, calibration
from support.boards import config, virtual

SMALL = {"height": 6, "max_ma": 2000}
SOUND = {"pin": 15}


def peak(board):
    return max(max(wire) for wire in board.link.strips.wires)


def press(board, contacts, held_s=0.1):
    for board.link.buttons.closed, duration_s in (contacts, held_s), (0, 0.1):
        board.wait(duration_s)


def status(board, *keys):
    fields = board.send("status")
    return [fields[key] for key in keys]


def restart(board, **new_config):
    board.wait(1.1)
    if new_config:
        board.link.flash_files[CONFIG_FILE] = config(**new_config).for_board()
    board.link.power_cycle()


def play(board, start, presses):
    board.send(f"play {start}")
    for peg in presses:
        board.send("step" if peg == "?" else f"press {peg}")
        board.wait(0.2)
    board.wait(0.5)


def test_a_live_change_looks_like_the_same_config_from_the_first_frame_of_a_restart():
    puzzle = {"move_ms": 60_000}
    wanted = virtual(puzzle=puzzle, leds=SMALL | {"brightness": 80, "palette": "ocean"})
    board = virtual(puzzle=puzzle, leds=SMALL)
    assert board.link.strips.wires != wanted.link.strips.wires
    board.send("brightness 80")
    board.send("palette OCEAN")
    board.wait(0.05)
    assert board.link.strips.wires == wanted.link.strips.wires
    restart(board)
    assert board.link.strips.wires == wanted.link.strips.wires


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ({"puzzle": {"disks": 3}}, ["80", "ocean", "muted"]),
        ({"leds": {"brightness": 50}}, ["50", "ocean", "muted"]),
        ({"leds": {"palette": "candy"}}, ["80", "candy", "muted"]),
        ({"leds": {"palette": ["#ff0000", "#00ffff"]}}, ["80", "own", "muted"]),
        ({"sound": {"pin": 14}}, ["80", "ocean", "on"]),
    ],
)
def test_a_later_config_wins_for_just_the_keys_that_it_changes(changed, expected):
    board = virtual(sound=SOUND)
    for command in "brightness 80", "palette ocean", "mute":
        board.send(command)
    restart(board, **{"sound": SOUND} | changed)
    assert status(board, "brightness", "palette", "sound") == expected


def test_full_brightness_stays_within_the_limit_and_says_so():
    board = virtual(leds={"max_ma": 120})
    board.send("brightness 100")
    board.wait(0.1)
    assert 48 + sum(map(sum, board.link.strips.wires)) * 20 / 255 <= 120
    assert int(*status(board, "dimmed_to")) == pytest.approx(peak(board) / 2.55, abs=1)


def test_mute_cuts_a_note_short_and_needs_a_buzzer():
    board = virtual(sound=SOUND)
    for command, sounds in ("mute off", True), ("mute", False):
        board.send("step")
        board.send(command)
        board.wait(0.04)
        assert bool(board.link.buzzer.pitch_hz) == sounds
    with pytest.raises(HanoiError, match=r"sound\.pin"):
        virtual().send("mute")


def test_a_sleeping_clock_counts_in_the_dark_and_a_press_wakes_it():
    puzzle = {"mode": "clock", "move_ms": 100, "sleep_s": 5}
    board = virtual(puzzle=puzzle, sound=SOUND, servos={"kind": "pointer"})
    board.wait(4.9)
    assert peak(board)
    board.wait(4.15)
    for _ in range(20):
        board.wait(0.05)
        assert (peak(board), board.link.buzzer.pitch_hz, board.link.pulses.widths_us[0]) == (0,) * 3
    assert status(board, "power", "move") == ["asleep", "100"]
    press(board, 2)
    assert peak(board)
    assert status(board, "power", "mode", "held") == ["on", "play", "none"]


def test_people_keep_it_awake_and_its_own_doings_do_not():
    board = virtual(puzzle={"mode": "play", "idle_s": 2, "sleep_s": 5}, leds=SMALL)
    for _ in range(3):
        board.wait(4)
        assert status(board, "power") == ["on"]
        board.send("stay")
    board.wait(5.1)
    assert status(board, "power") == ["asleep"]


def test_sleep_waits_for_a_game_to_end():
    board = virtual(puzzle={"idle_s": 10, "sleep_s": 5}, leds=SMALL)
    play(board, 2, "AB")
    board.wait(8)
    assert status(board, "power", "move") == ["on", "1"]
    board.wait(5)
    assert status(board, "power", "mode") == ["asleep", "show"]


def test_but_not_for_ever_for_a_game_whose_arm_has_been_stopped():
    puzzle = {"mode": "play", "disks": 3, "idle_s": 10, "sleep_s": 5}
    board = virtual(puzzle=puzzle, leds=SMALL, buttons=STAFFED, servos=calibration())
    for line in "confirm", "press A", "press B":
        board.send(line)
    board.wait(4.5)
    board.press("stop")
    board.wait(3)
    assert status(board, "power", "move") == ["on", "1"]
    board.wait(4)
    assert status(board, "power", "why", "position") == ["asleep", "stop-button", "BAA"]
    assert peak(board) == 0


def test_off_outlasts_taps_and_a_restart_but_not_the_chord():
    board = virtual(leds=SMALL)
    board.send("off")
    board.wait(0.05)
    lit = []
    board.link.strips.on_frame = lambda wires: lit.append(any(map(any, wires)))
    restart(board)
    press(board, 1)
    press(board, 2, 1)
    assert set(lit) == {False}
    press(board, 5, 2.2)
    assert peak(board)
    restart(board)
    assert status(board, "power") == ["on"]


@pytest.mark.parametrize("command", ["pause", "stop", "release"])
def test_being_told_to_keep_still_leaves_it_off(command):
    board = virtual(leds=SMALL, servos={"kind": "pointer"})
    board.send("off")
    board.send(command)
    assert status(board, "power", "state") == ["off", "paused"]


@pytest.mark.parametrize(("command", "power"), [("off", "off"), ("sleep", "asleep")])
@pytest.mark.parametrize("times_out", [False, True])
def test_a_wiring_test_leaves_a_dark_board_dark_and_its_arm_still(command, power, times_out):
    board = virtual(puzzle={"disks": 3}, leds=SMALL, servos=calibration())
    for line in "confirm", command, "test A red", "test B red":
        board.send(line)
    board.wait(0.1)
    assert peak(board)
    board.wait(60) if times_out else board.send("test off")
    board.wait(2)
    assert status(board, "power", "position") == [power, "AAA"]
    assert peak(board) == 0


def test_closed_it_sleeps_between_visits_and_wakes_at_opening_time_unless_it_is_off():
    board = virtual(puzzle={"move_ms": 60_000}, leds=SMALL)
    sleep = board.link.device.director.mode("sleep")
    sleep.set_closed(True)
    for _ in range(2):
        press(board, 1)
        assert status(board, "power") == ["on"]
        board.wait(61)
        assert status(board, "power") == ["closed"]
    for command, power in ("stay", "on"), ("off", "off"):
        board.send(command)
        for closed in True, False:
            sleep.set_closed(closed)
            board.wait(0.05)
        assert status(board, "power") == [power]


def arm_told_to_rest_in_mid_move():
    board = virtual(puzzle={"disks": 3, "move_ms": 100}, leds=SMALL, servos=calibration())
    board.send("confirm")
    board.wait(1)
    board.send("sleep")
    board.wait(0.1)
    assert status(board, "servos") == ["moving"]
    assert peak(board)
    return board


def test_an_arm_ends_its_move_in_the_light_and_does_not_start_on_waking():
    board = arm_told_to_rest_in_mid_move()
    board.wait(12)
    assert peak(board) == 0
    press(board, 1, 0.5)
    board.wait(2)
    assert board.link.pulses.widths_us == [0, 0, 0]
    assert status(board, "power", "servos", "position") == ["on", "idle", "CAA"]


def test_a_button_still_stops_that_last_move():
    board = arm_told_to_rest_in_mid_move()
    press(board, 1)
    assert status(board, "power", "servos", "why") == ["on", "stopped", "button"]


@pytest.mark.parametrize(
    ("lines", "power"),
    [(("press A", "sleep"), "asleep"), (("press A", "off"), "off"), (("off", "press A"), "off")],
)
def test_a_stop_in_mid_move_does_not_undo_off_or_a_later_sleep(lines, power):
    board = virtual(puzzle={"disks": 3, "move_ms": 100}, leds=SMALL, servos=calibration())
    for line in "confirm", *lines:
        board.send(line)
        board.wait(1)
    assert status(board, "power", "servos") == [power, "stopped"]
    board.wait(10)
    assert status(board, "power", "pulses_us") == [power, "0,0,0"]
    assert peak(board) == 0


def test_games_wins_and_best_scores_are_counted_and_saved():
    board = virtual(leds=SMALL)
    games = [
        (2, "", "0 0 0 none"),  # nobody played
        (2, "???", "0 0 0 none"),
        (2, "AB", "1 0 0 none"),
        (2, "AB?BC", "2 1 0 none"),
        ("BC", "BC", "3 2 1 none"),  # too easy a start for a best score
        (2, "ABACBAAC", "4 3 1 2:4"),
        (2, "ABACBAABBC", "5 4 1 2:4"),
        (2, "ABACBC", "6 5 2 2:3"),
    ]
    for start, presses, expected in games:
        play(board, start, presses)
        assert " ".join(board.send("scores").values()).rsplit(":", 1)[0] == expected
    play(board, 1, "AAAC")
    play(board, 1, "AC")  # as few moves, in less time
    play(board, 1, "AAAC")
    restart(board, puzzle={"disks": 4})
    best = [game.split(":") for game in board.send("scores")["best"].split(",")]
    assert [list(map(int, game)) for game in best] == [
        [1, 1, pytest.approx(200, abs=100)],
        [2, 3, pytest.approx(1000, abs=100)],
    ]
    board.send("scores clear")
    restart(board)
    assert list(board.send("scores").values()) == ["0", "0", "0", "none"]


def test_a_game_that_is_won_after_the_scores_were_cleared_is_counted_whole():
    board = virtual(leds=SMALL)
    play(board, 1, "AB")
    for line in "scores clear", "press B", "press C":
        board.send(line)
    board.wait(0.5)
    restart(board)
    assert " ".join(board.send("scores").values()).startswith("1 1 0 1:2:")
