"""The web page's Python, under CPython. web/tests drives the page itself, in a browser."""

import json
import re
import tomllib
from itertools import permutations, product
from urllib.parse import parse_qsl

import pytest

from hanoi.config.file import template
from hanoi.errors import INSTALL_MICROPYTHON, Change, InputError, Problem, Run
from hanoi.puzzle.rules import BOARD_RULES
from hanoi_web import build, call, check, code, form, frames, learn, player, wording
from support.boards import virtual

EVERY_KEY = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", template()))


def fields_of(text):
    return {field["name"]: field for section in form.sections(text) for field in section["fields"]}


@pytest.mark.parametrize(
    ("section", "key"), [(section, key) for section in EVERY_KEY for key in EVERY_KEY[section]]
)
def test_each_key_of_the_template_can_be_typed_as_the_form_shows_it(section, key):
    name, value = f"{section}.{key}", EVERY_KEY[section][key]
    shown = fields_of(f"[{section}]\n{key} = {json.dumps(value)}")[name]
    edited = tomllib.loads(form.edited("", name, shown["value"]))
    # A choice that is the default is left out of the text.
    assert edited[section] == ({} if shown["choices"] else {key: value})


def test_the_form_offers_only_the_keys_of_the_chosen_layout():
    assert "leds.width" not in fields_of("")
    assert "leds.width" in fields_of('[LEDs]\nLayout = "Matrix"')


def test_two_quotes_set_a_text_to_nothing():
    text = form.edited("", "words.invite", '""')
    assert tomllib.loads(text) == {"words": {"invite": ""}}
    assert fields_of(text)["words.invite"]["value"] == '""'


@pytest.mark.parametrize(
    "text", ["[leds", "leds = 3", "a = " + "[" * 900, "[[leds]]\nx = 1", "a = " + "9" * 5000]
)
def test_text_that_is_no_config_gets_the_configs_own_message(text):
    review = build.review(text)
    assert review["problems"]
    assert "result" not in review


def test_a_file_that_is_not_text_is_refused_by_name():
    with pytest.raises(InputError, match=r"^photo\.toml is not UTF-8"):
        build.text_of("photo.toml", memoryview(b"\xff\xd8\xff"))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("sound.pin", "GP15", 15),
        ("leds.pins", "gp2, GP3 gpio4", [2, 3, 4]),
        ("leds.tiles", "2x2", [2, 2]),
        ("leds.max_ma", "2,000", 2000),
        ("leds.max_ma", "400 mA", 400),
        ("leds.skip", "1,100,100", [1, 100, 100]),
        ("words.win", "2,000", "2,000"),
    ],
)
def test_a_box_takes_what_people_type(name, typed, value):
    section, key = name.split(".")
    assert tomllib.loads(form.edited("", name, typed))[section][key] == value


def test_no_break_spaces_leave_the_form_in_place():
    assert fields_of("[puzzle]\ndisks\N{NO-BREAK SPACE}= 4")["puzzle.disks"]["value"] == "4"


def test_build_warns_of_what_the_tool_warns_of():
    warnings = build.review("sound.pin = 25\nwords.win = 'Yes'")["result"]["warnings"]
    assert ["does nothing" in warnings[0], "GP25" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("remedy", "words", "button"),
    [
        (Change("pegs", "L,M,R"), "Give L,M,R as “Pegs”.", "Set Pegs to L,M,R"),
        (Change("leds.max_ma", "400"), "Set “LEDs: Max (mA)” to 400.", "Set Max (mA) to 400"),
        (Run("send on"), "Send the command “on”.", "Send “on”"),
        (Run("clock"), "Press “Set the time”.", "Set the time"),
        (
            Run("clock --since DATE"),
            "Use the command-line tool's “clock”. This page cannot do that.",
            None,
        ),
        (Run("doctor"), "Install the firmware from this page.", "Install the firmware"),
        (INSTALL_MICROPYTHON, "Follow the steps under “A new Pico”, to install MicroPython.", None),
    ],
)
def test_a_remedy_is_something_that_the_page_can_do(remedy, words, button):
    worded = wording.for_page(Problem("It failed.", remedy))
    assert worded["text"] == f"It failed. {words}"
    assert worded.get("remedy", {}).get("label") == button


def test_the_parts_are_said_to_be_dim_only_where_the_power_budget_says_so():
    for max_ma, is_dim in (200, False), (120, True):
        documents = build.review(f"leds.max_ma = {max_ma}")["result"]["documents"]
        parts, power = documents[-2:]
        assert ("advice" in parts, "Before you buy" in power["text"]) == (is_dim, is_dim)


def test_a_clock_module_with_no_time_gets_a_button_that_sets_it():
    board = virtual(clock={"rtc_pins": [8, 9], "open": "09:00-17:00"})
    board.link.clock_module.has_battery = False
    board.link.clock_module.cut_power(60)
    board.wait(3)
    attention = frames.frame_of(board.view())["status"]["attention"]
    assert attention["remedy"] == {"label": "Set the time", "setsTime": True}


def opened(link):
    player.start("disks", {}, {}, False)
    return player.go_to(dict(parse_qsl(link, keep_blank_values=True)))


def after_frames(count):
    return [player.frame(6) for _ in range(count // 6)][-1]


def test_a_win_stays_on_view_until_the_player_goes_on():
    opened("disks=1&game=AC")
    for _ in range(40):
        player.use("tap", ["A"])
        assert after_frames(60)["status"]["state"] == "won"
    assert player.use("more_disks", [])["status"]["position"] == "AA"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("disks=2&game=ABACBC", "in the fewest moves there are"),
        ("disks=2&game=ABACBC&help=yes", "with help"),
        ("disks=1&game=ABBC", "It can be done in 1 move"),
        ("position=ACCCC&game=AC", "from where you began"),
    ],
)
def test_a_win_gets_no_more_praise_than_it_has_earned(link, words):
    opened(link)
    assert words in after_frames(60)["status"]["advice"]


def test_a_long_game_outlasts_the_show_a_new_look_and_an_idle_hour(monkeypatch):
    place = opened("disks=3&game=" + "ABBA" * 1010)["place"]
    player.use("watch", [])
    player.use("new_game", [])
    monkeypatch.setattr(player, "_IDLE_S", 2)  # in place of the hour
    player.change_look("disks")
    frame = after_frames(600)
    assert (frame["place"], frame["status"]["move"]) == (place, "2020")
    assert frame["status"]["state"] == "playing"


def test_a_slow_drag_of_the_slider_sets_aside_the_place_where_it_began():
    began = opened("disks=10&move=700")["place"]
    drag = [player.use("seek", [str(move)]) for move in range(698, 0, -10)]
    assert [frame["beforeDrag"] for frame in drag if frame["isNew"]] == [began]
    after_frames(120)
    assert not player.use("seek", ["20"])["isNew"]
    assert player.use("more_disks", [])["beforeDrag"] is None


def test_a_game_can_have_any_position_as_its_goal():
    opened("position=CCA&goal=AAC&game=")
    for pegs in "AB", "CB", "undo", "CA", "CB", "AB":
        player.use(*(("undo", []) if pegs == "undo" else ("drag", list(pegs))))
    status = player.frame(1)["status"]
    assert (status["position"], status["move"], status["minimum"]) == ("BBB", "4", "5")
    assert (status["state"], status["to"]) == ("playing", "")
    assert player.use("new_game", [])["place"] == {"position": "CCA", "goal": "AAC", "game": ""}


@pytest.mark.parametrize("rules", BOARD_RULES)
@pytest.mark.parametrize(("source", "target"), list(permutations("ABC", 2)))
def test_learn_names_the_disk_that_the_board_has_moved(rules, source, target):
    before = opened(f"rules={rules}&disks=3&from={source}&to={target}&move=0")["status"]
    while before["left"] != "0":
        after, explained = player.use("step", [])["status"], learn.explain()
        [disk] = [n + 1 for n in range(3) if before["position"][n] != after["position"][n]]
        [node] = [node for node in explained["tree"] if node["move"] == after["move"]]
        assert explained["movedDisk"] == node["disk"] == disk
        if explained["base"]:
            assert int(explained["digits"], explained["base"]) == int(after["move"])
            assert len(explained["digits"].rstrip("0")) == 4 - disk
        before = after


def test_the_show_and_the_game_each_keep_their_own_rules():
    game = opened("rules=cyclic&disks=3&game=ABBC")["place"]
    show = player.go_to({"rules": "adjacent", "disks": "40", "move": "3^40-1"})["place"]
    assert (game["rules"], show["rules"], show["move"]) == ("cyclic", "adjacent", str(3**40 - 1))
    assert player.use("new_game", [])["place"] == game
    assert player.use("watch", [])["place"] == show


def test_a_click_on_the_graph_agrees_with_the_move_number():
    opened("disks=3&move=0")
    for position in map("".join, product("ABC", repeat=3)):
        status, explained = learn.visit(position)["status"], learn.explain()
        assert (status["position"], status["move"]) == (position, explained["move"])
        assert int(explained["digits"], 2) == len(explained["path"]) - 1 == int(status["move"])


@pytest.mark.parametrize(
    "link",
    [
        "disks=65",
        "move=many",
        "move=32",
        "game=AX",
        "game=ACAC",
        "to=A",
        "pace=0",
        "goal=AAC",
        "disk=4",
    ],
)
def test_a_bad_link_names_its_key_and_changes_nothing(link):
    before = opened("disks=3&game=AC")["place"]
    key, value = link.split("=")
    [problem] = json.loads(call("player.go_to", [{key: value}]))["problems"]
    assert f"its “{key}”" in problem["text"]
    assert player.frame(0)["place"] == before


def test_a_replay_does_not_show_a_legal_move_as_the_mistake():
    moves = "1AC", "2AB", "1CB", "3AC", "2BA", "2BC", "1AC"
    lines = "".join("Move disk {} from {} to {}\n".format(*move) for move in moves)
    check.mark_alone("id", "", memoryview(lines.encode()), {"position": "aaa"})
    last = check.replay("id")["steps"][-1]
    assert last["caption"].endswith("disk 2 from B to A, but disk 1 is on top")
    assert "liftedFrom" not in last


def test_a_programs_line_is_said_to_be_a_line_of_its_output():
    row = code.mark("id", "ada.py", {"3": "\nA->C\nA->B\nA->B\n"}, {})
    assert row["line"] == "3"
    assert row["feedback"].endswith("Line 3 is a line of the program's output, not of its code.")


def test_check_skips_what_the_command_skips():
    paths = ["venv/ada.txt", "class/ada/venv/x.txt", "class/__MACOSX/ada.txt", "class/.DS_Store"]
    assert check.skipped(paths) == [False, True, True, True]
