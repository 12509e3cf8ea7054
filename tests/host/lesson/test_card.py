import re
from pathlib import Path

import pytest

from hanoi.drawing.colours import TO_SCREEN
from hanoi.verify.pixels.legend import palette_colours
from support.boards import run

ARM = (Path(__file__).parents[3] / "hardware/arm/hanoi.toml").read_text()
PANEL = "leds = {layout = 'matrix', width = 32, height = 8, max_ma = 1500}"


def card(folder, config_text, *options):
    (folder / "hanoi.toml").write_text(config_text)
    result = run("card", "--config", folder / "hanoi.toml", "-o", folder / "card.html", *options)
    assert result.exit_code == 0, result.stderr
    return (folder / "card.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("config_text", "said", "unsaid"),
    [
        ("", ["5 disks is 31", "1 to 5 disks", "30 seconds"], ["Listen", "dark?", "arm "]),
        ("", ["white light at its top", "turns white"], ["flag", "cross"]),
        (PANEL, ["white flag", "A cross means"], ["white light"]),
        ("puzzle = {disks = 1, menu_disks = [1, 1]}", ["1 disk is 1."], ["Hold C"]),
        ("sound.pin = 15\npuzzle.sleep_s = 60", ["Listen", "dark?"], ["clock"]),
        ("puzzle.mode = 'clock'", ["584,554,049,254 years", "5 disks is 31"], []),
        ("buttons.pins = []\npuzzle.disks = 12", ["12 disks is 4,095"], ["button"]),
        (ARM, ["hands clear", "the stop button"], ["Hold C", "peg C"]),
        ("puzzle.rules = 'adjacent'", ["next peg", "White bars", "is 242", "two."], ["twice"]),
        ("puzzle.menu_rules = ['cyclic']", ["Hold C twice", "is 31"], ["one way"]),
    ],
    ids=[
        "default",
        "strips",
        "panel",
        "locked",
        "sound and sleep",
        "clock",
        "no buttons",
        "arm",
        "adjacent",
        "menu",
    ],
)
def test_it_says_only_what_is_true_of_the_config(tmp_path, config_text, said, unsaid):
    text = card(tmp_path, config_text)
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_its_pictures_are_of_these_leds_in_these_colours(tmp_path):
    leds = "leds = {layout = 'matrix', width = 12, height = 8, max_ma = 900, palette = 'candy'}"
    pictures = re.findall(r"<svg.*?</svg>", card(tmp_path, leds))
    assert len(set(pictures)) == 6
    lamps = re.findall(r'fill="#(\w+)"', pictures[0])
    assert len(lamps) == 12 * 8
    assert {bytes(rgb).translate(TO_SCREEN).hex() for rgb in palette_colours("candy")[:5]} < {
        *lamps
    }


def test_its_sentences_can_be_reworded_in_a_plain_file(tmp_path):
    words = tmp_path / "words.txt"
    assert card(tmp_path, "", "--words", words) == card(tmp_path, "")
    assert max(map(len, words.read_text("utf-8").splitlines())) < 120
    text = "\ufeffTitle = ハノイの塔\r\n\r\nfewest= {disks}枚なら{moves}手 <b> $x {\r\nundo =\r\n"
    words.write_bytes(text.encode())
    html = card(tmp_path, "puzzle.disks = 3", "--words", words)
    assert "<h1>ハノイの塔</h1>" in html
    assert "3枚なら7手 &lt;b&gt; $x {" in html
    assert ("Hold A" in html, "Walk away" in html) == (False, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntitel = x", "line 2 does not start with the name of a sentence.*title = "),
        ("title = a\ntitle = b", "line 2: title is there twice"),
        ("size = {fewst}", "{fewst} stands for nothing"),
    ],
)
def test_a_mistake_in_that_file_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "words.txt").write_text(text)
    result = run("card", "--words", tmp_path / "words.txt", "-o", tmp_path / "card.html")
    assert (result.exit_code, bool(re.search(message, result.stderr))) == (2, True)


def test_a_card_is_remade_unless_it_has_been_edited(tmp_path):
    path = tmp_path / "card.html"
    assert card(tmp_path, "") != card(tmp_path, "puzzle.disks = 3")
    path.write_text("translated")
    assert run("card", "-o", path).exit_code == 2
    assert path.read_text() == "translated"
