"""Words and numbers on a matrix, read back from the bytes on the wire."""

import pytest

from hanoi.config.file import load
from hanoi.errors import InputError
from hanoi.verify.pixels import Wiring
from hanoi_firmware.core import scene as scenes
from hanoi_firmware.defaults import DEFAULTS, LONGEST_PROMPT
from hanoi_firmware.lights.accents import extra_letters_in
from hanoi_firmware.lights.font import LETTERS, letters_in
from support.boards import config, virtual, without_repeats
from support.pictures import PANEL, SQUARE_8, SQUARE_16, STRIPS

SHAPES = {bytes(columns): letter for letter, columns in letters_in(LETTERS).items()}
SPACE = bytes(4)  # any narrower, and words run together
WIDE = PANEL | {"width": 128, "max_ma": 5000}  # where nothing has to slide
YEAR_MS = 31_556_952_000


def picture(board, leds):
    return Wiring(DEFAULTS["leds"] | leds).picture(board.link.strips.wires)


def top_columns(board, leds, is_ink):
    shown, rows = picture(board, leds), range(leds["height"] - 5, leds["height"])
    return bytes(
        sum(is_ink(shown[x, y]) << bit for bit, y in enumerate(rows)) for x in range(leds["width"])
    )


def spelt(columns):
    """None unless every shape is a letter."""
    words = [word.strip(b"\0").split(b"\0") for word in columns.strip(b"\0").split(SPACE)]
    if all(shape in SHAPES for word in words for shape in word):
        return " ".join("".join(SHAPES[shape] for shape in word) for word in words)
    return None


def pages(board, leds, duration_s):
    """What is written at full strength, on a dark ground."""
    seen = []
    for _ in range(round(duration_s / 0.2)):
        board.wait(0.2)
        ink = top_columns(board, leds, lambda rgb: max(rgb) > 40)
        if ink == top_columns(board, leds, any):
            seen.append(spelt(ink))
    return without_repeats([page for page in seen if page])


def wait_for(board, effect):
    while board.link.device.director.current.scene.effect != effect:
        board.wait(0.2)


def test_the_letters_differ_and_stand_the_right_way_up():
    assert len(SHAPES) == len(LETTERS)
    assert letters_in("L") == {"L": bytes([0b11111, 1, 1])}


@pytest.mark.parametrize(
    ("leds", "words", "expected"),
    [
        (PANEL, {"turn": "Play me!"}, ["PLAY ME!"]),
        (SQUARE_16, {}, ["YOUR", "TURN"]),
        (PANEL, {"turn": "  A toi\tde jouer! "}, ["A TOI DE", "JOUER!"]),
        (PANEL, {"turn": ""}, []),
    ],
)
def test_a_prompt_is_broken_into_pages_and_can_be_reworded(leds, words, expected):
    assert pages(virtual(puzzle={"mode": "play"}, leds=leds, words=words), leds, 3) == expected


def test_a_wide_word_slides_past_in_full():
    board = virtual(puzzle={"mode": "play"}, leds=SQUARE_8, words={"turn": "GO!!"})
    views = []
    for _ in range(12):
        board.wait(0.1)
        views.append(top_columns(board, SQUARE_8, lambda rgb: len(set(rgb)) == 1 and rgb[0] > 8))
    first, *later = without_repeats(views[3:])
    assert spelt(first + bytes(view[-1] for view in later)) == "GO!!"


def test_a_game_counts_its_moves_and_a_win_gives_the_best_score():
    board = virtual(puzzle={"mode": "play", "disks": 2}, leds=PANEL)
    for peg in "ACCB":
        board.press(peg)
    board.wait(0.8)
    assert spelt(top_columns(board, PANEL, lambda rgb: rgb == (14, 14, 14))) == "2"
    for peg in "ACBC":
        board.press(peg)
    assert pages(board, PANEL, 12) == ["YOU WIN!", "4/3", "BEST 4", "YOUR", "TURN", "BEST 4"]
    board.send("play BC")
    assert pages(board, PANEL, 3) == ["YOUR", "TURN"], "a shorter puzzle has no best score"


@pytest.mark.parametrize(("leds", "counter"), [(PANEL, "14"), (WIDE, "14/31")])
def test_the_counter_leaves_the_pegs_whole_and_the_flag_is_solid(leds, counter):
    board = virtual(puzzle={"mode": "play"}, leds=leds)
    for _ in range(14):
        board.send("step")
    board.wait(1)
    assert spelt(top_columns(board, leds, lambda rgb: rgb == (14, 14, 14))) == counter
    shown, towers = picture(board, leds), board.link.device.display.towers
    assert all(any(shown[x // 256, y]) for x in towers.peg_xs for y in range(8))
    flag = top_columns(board, leds, lambda rgb: min(rgb) > 20).strip(b"\0")
    assert flag == bytes([0b11100] * 4)


def test_accented_letters_are_the_plain_ones_with_their_accents_on_top():
    def columns(text):
        board = virtual(puzzle={"mode": "play"}, leds=PANEL, words={"turn": text})
        board.wait(0.6)
        shown = picture(board, PANEL)
        return bytes(sum((min(shown[x, y]) > 30) << y for y in range(8)) for x in range(32))

    plain, accented = columns("Druck"), columns("Drück")
    assert accented == columns("DRU\N{COMBINING DIAERESIS}CK")
    assert bytes(column & 0x7F for column in accented) == bytes(column >> 2 for column in plain)
    assert sum(column >> 7 for column in accented) == 2


def test_every_extra_letter_has_a_shape_of_its_own_in_both_cases():
    small = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœ"
    shapes = extra_letters_in(small + small.upper() + "ß¡¿")
    assert all(shapes[letter] == shapes[letter.upper()] for letter in small)
    assert len({*map(bytes, shapes.values())} - SHAPES.keys()) == len(small) + 3


def test_the_menu_shows_its_size():
    board = virtual(puzzle={"mode": "play", "disks": 2}, leds=PANEL)
    board.press("C", seconds=0.8)
    board.press("C")
    assert spelt(top_columns(board, PANEL, lambda rgb: min(rgb) > 40)[11:21]) == "3"


@pytest.mark.parametrize("move_ms", [60_000, 86_400_000])
def test_the_clock_gives_its_move_and_its_years_left(move_ms):
    board = virtual(puzzle={"mode": "clock", "invite_s": 0}, leds=WIDE)
    board.send(f"clock 0 {1_234_567 * move_ms // 1000 % 2**31} {move_ms}")
    wait_for(board, scenes.MOVE_NUMBER)
    made = board.status().move
    assert pages(board, WIDE, 1) == [f"MOVE {made:,}"]
    wait_for(board, scenes.YEARS_LEFT)
    years = board.status().left * move_ms // YEAR_MS
    assert pages(board, WIDE, 1) == [f"{years:,} YEARS LEFT"]


@pytest.mark.parametrize("leds", [STRIPS, SQUARE_8])
def test_leds_too_few_for_64_disks_climb_past_each_of_them(leds):
    puzzle = {"mode": "clock", "invite_s": 0, "move_ms": 600_000}
    board = virtual(puzzle=puzzle, leds=leds, words={"disks": ""})
    wait_for(board, scenes.CLIMB)
    board.wait(0.4)
    bottom = []
    while True:
        shown = picture(board, leds)
        bottom.append(shown[0, 0])
        rows = sum(len(set(rgb)) > 1 for (x, _), rgb in shown.items() if x == 0)  # a peg is grey
        if rows < leds.get("height", 16):
            break
        board.wait(0.05)
    assert len(without_repeats(bottom)) - 1 + rows == 64


def test_the_clock_says_how_many_disks_it_has():
    board = virtual(puzzle={"mode": "clock", "invite_s": 0}, leds=PANEL)
    wait_for(board, scenes.CLIMB)
    assert "64 DISKS" in pages(board, PANEL, 1)
    board.wait(2)
    assert sum(len(set(rgb)) > 1 for rgb in picture(board, PANEL).values()) >= 63, "no climb"


def test_the_longest_prompts_fit():
    leds = SQUARE_8 | {"max_ma": 1500}
    longest = " ".join("W" * LONGEST_PROMPT)[: LONGEST_PROMPT - 1] + "#"
    board = virtual(puzzle={"disks": 1}, leds=leds, words={"perfect": longest, "best": longest})
    for peg in "AAC":
        board.press(peg)
    assert "W" in pages(board, SQUARE_8, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[words]\nwin = "Ура"', "words.win: the matrix cannot draw 'У'. Use A to Z"),
        (f'[words]\nwin = "{"a" * 25}"', "words.win has 25 characters. Cut it to 24"),
        ('[words]\nturn = "Go #"', "words.turn has no number"),
        ('[words]\nbest = "# #"', "words.best has only one number"),
        ("[words]\nbest = 5", "words.best must be text in quotes"),
        (
            "[puzzle]\nmenu_disks = [5, 3]",
            r"has the fewest first. Set puzzle.menu_disks = \[3, 5\]",
        ),
        ("[puzzle]\nmenu_disks = 4", "puzzle.menu_disks must be a list of 2"),
        ("[puzzle]\nmenu_disks = [1, 9]\n[leds]\nheight = 8", "rows for only 8 disks"),
    ],
)
def test_a_bad_prompt_or_menu_is_explained(tmp_path, text, message):
    (tmp_path / "hanoi.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load(tmp_path / "hanoi.toml")


def test_words_on_strips_are_said_to_do_nothing():
    assert "words.win does nothing" in config(words={"win": "Bravo!"}).unused_key_notes()[0]
    assert config(words={"win": "Bravo!"}, leds=PANEL).unused_key_notes() == []
