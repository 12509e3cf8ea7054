"""The web page's Python, under CPython. web/tests drives the page itself, in a browser."""

import json
import re
import tomllib

import pytest

from hanoi.config.file import template
from hanoi.errors import InputError
from hanoi_web import build, call, form, stage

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


def test_a_win_stays_on_view_until_the_player_goes_on():
    stage.show_as("win", "strips")
    stage.go_to("win", {"disks": "1", "game": "AC"})
    for _ in range(200):
        frame = stage.frame("win", 6)
    assert frame["status"]["state"] == "won"
    stage.send("win", "play 2")
    assert stage.frame("win", 1)["status"]["position"] == "AA"


@pytest.mark.parametrize(
    "place",
    [{"disks": "65"}, {"move": "many"}, {"move": "32"}, {"game": "AX"}, {"to": "A"}, {"pace": "0"}],
)
def test_a_bad_link_is_a_message(place):
    stage.show_as("link", "disks")
    assert json.loads(call("stage.go_to", ["link", place]))["problem"]
